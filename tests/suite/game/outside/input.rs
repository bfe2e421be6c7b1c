//! Actions, keys and the mouse.

use wirework_game::Recorder;

use super::*;

#[test]
fn a_direction_is_as_long_on_a_diagonal_and_opposites_cancel() {
    let nodes =
        flow("tick", "event.tick\nlog {round(direction().x * 100)} {round(direction().y * 100)} {axis('up', 'down')}");
    let mut game = Folder::with_level(r#""it": (prefab: "it")"#).prefab("it", "", &nodes).game();
    said(&mut game);
    for (action, wanted) in
        [("right", "1 100 0 0"), ("up", "2 71 -71 -1"), ("left", "3 0 -100 -1"), ("down", "4 0 0 0")]
    {
        game.set_action(action, true).unwrap();
        assert_eq!(run(&mut game, 1), [wanted]);
    }
}

#[test]
fn the_mouse_and_a_gamepad_press_actions_and_are_replayed() {
    let nodes = flow("click", "input.pressed \"action\": Name(\"click\")\nlog click at {pointer().x} {pointer().y}")
        + &flow("b", "input.pressed \"action\": Name(\"b\")\nlog b");
    let folder = Folder::with_level(r#""it": (prefab: "it")"#).prefab("it", "", &nodes);
    folder.edit("project.ron", r#""KeyB""#, r#""WheelUp", "PadWest""#);
    let mut game = Game::new(&folder.build(), 7);
    game.start(&Start::Project).unwrap();
    let recorder = Recorder::new("rec".into(), Box::new(fs::File::create(folder.path("rec")).unwrap()), 7).unwrap();
    let mut playthrough = Playthrough::new(game, Input::Recorded(recorder));
    playthrough.tick();
    for (x, key) in [(30, "MouseLeft"), (30, "WheelUp"), (31, "PadWest"), (-4, "MouseLeft")] {
        playthrough.point((x, 9));
        for down in [true, false] {
            playthrough.key(key, down);
            playthrough.tick();
        }
    }
    let ran = folder.command("run --replay rec");
    assert_eq!((ran.status, ran.out.as_str()), (0, "1 click at 30 9\n3 b\n5 b\n7 click at -4 9\n"));
    assert_eq!(fs::read_to_string(folder.path("rec")).unwrap().matches('@').count(), 3);
    folder.edit("project.ron", "PadWest", "PadWets");
    folder.command("check").failed_with(&["project.ron:1", "did you mean `PadWest`?"]);
}

#[test]
fn the_pointer_is_part_of_a_save() {
    let nodes = flow("tick", "event.tick\nlog {pointer().x} {pointer().y}");
    let mut game = Folder::with_level(r#""it": (prefab: "it")"#).prefab("it", "", &nodes).game();
    said(&mut game);
    game.world.set_pointer((5, 6));
    assert_eq!(run(&mut game, 2), ["1 5 6", "2 5 6"]);
}

#[cfg(feature = "window")]
#[test]
fn a_click_lands_where_it_was_made_and_the_wheel_taps_once_a_notch() {
    use wirework_game::window::{Controls, Playable};

    struct Echo(String);

    impl Playable for Echo {
        fn size(&self) -> (u32, u32) {
            (1, 1)
        }
        fn tick_rate(&self) -> u32 {
            60
        }
        fn key(&mut self, name: &str, down: bool) {
            self.0 += &format!("{}{name}", if down { '+' } else { '-' });
        }
        fn point(&mut self, (x, _): (i32, i32)) {
            self.0 += &x.to_string();
        }
        fn tick(&mut self) {
            self.0 += " ";
        }
        fn draw(&mut self, _: &mut wirework_render::Image) {}
        fn finished(&self) -> bool {
            false
        }
    }

    let (mut controls, mut game) = (Controls::default(), Echo(String::new()));
    controls.point((1, 0));
    [true, false].into_iter().for_each(|down| controls.key("MouseLeft", down));
    controls.point((2, 0));
    (0..3).for_each(|_| controls.scroll(-0.5));
    (0..5).for_each(|_| controls.tick(&mut game, true));
    assert_eq!(game.0, "1+MouseLeft 2-MouseLeft 2+WheelDown 2-WheelDown 2 ");
}

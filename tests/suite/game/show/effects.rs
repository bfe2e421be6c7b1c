//! Fades, particles, floating text, emotes and flashes.

use super::*;

fn is_bare(game: &mut Game) -> bool {
    extent(&shot(game), |pixel| pixel != FLOOR) == HERO
}

fn greenish(game: &mut Game) -> Bounds {
    extent(&shot(game), |pixel| pixel[1] > pixel[0])
}

#[test]
fn a_fade_covers_the_level_and_its_widgets_but_not_dialogue() {
    let lines = [
        "ui.panel size=Vec2(4,4) color=color.make(0,255,0)",
        "effect.fade_out seconds=4.0/60",
        "log dark",
        "dialogue.say text='Later",
        "effect.fade_in seconds=4.0/60",
        "log clear",
    ];
    let mut game = starting(&lines).ui("speed: 0").game();
    assert_eq!((run(&mut game, 2), pixel(&mut game, (50, 50))), (vec![], [100, 100, 100, 255]));
    assert_eq!(run(&mut game, 3), ["4 dark"]);
    let frame = shot(&mut game);
    assert!(frame.get(1, 1) == BLACK && count(&frame, theme().text) > 0);
    assert_eq!([press(&mut game, "confirm"), untimed(run(&mut game, 3))].concat(), ["clear"]);
    assert_eq!(pixel(&mut game, (1, 1)), GREEN);
}

#[test]
fn fading_in_from_nothing_is_a_flash() {
    let mut game = starting(&["effect.fade_in color=color.make(255,255,255) seconds=0.1"]).game();
    assert_eq!(count(&shot(&mut game), WHITE), 320 * 180);
    run(&mut game, 6);
    assert!(is_bare(&mut game));
}

#[test]
fn a_burst_spreads_and_dies_and_outlives_its_object() {
    let burst = "effect.burst color=color.make(0,255,0) count=200 speed=120.0 gravity=0.0 size=1 seconds=0.5";
    let mut game = starting(&[burst, "object.despawn"]).game();
    assert_eq!(greenish(&mut game), Bounds::new(100, 92, 1, 1));
    run(&mut game, 10);
    let spread = greenish(&mut game);
    assert!(
        spread.overlap(Bounds::new(80, 72, 41, 41)) == spread && spread.width.min(spread.height) > 34,
        "{spread:?}"
    );
    run(&mut game, 20);
    assert_eq!(count(&shot(&mut game), FLOOR), 320 * 180);
}

#[test]
fn only_particles_that_glow_show_in_the_dark() {
    for glow in [false, true] {
        let burst = format!("effect.burst color=color.make(0,255,0) glow={glow}");
        let mut game = starting(&["light.set_ambient color=color.make(0,0,0)", &burst]).game();
        assert_eq!(greenish(&mut game).contains((100, 92)), glow);
    }
}

#[test]
fn an_emitter_starts_and_stops_and_its_particles_live_on() {
    let emitter = "emitter: (rate: 60, life: 0.5, color: (0, 255, 0, 255), velocity: (60, 0), spread: 0, off: true)";
    let flows: [&[&str]; 2] = [&["on ping", "effect.set_emitting"], &["on pong", "effect.set_emitting on=false"]];
    let folder = stage(&flows).hero_with(emitter);
    let mut game = folder.game();
    run(&mut game, 5);
    assert!(is_bare(&mut game));
    after(&mut game, "ping", 10);
    assert_eq!(greenish(&mut game), Bounds::new(101, 100, 10, 1));
    after(&mut game, "pong", 5);
    assert_eq!(greenish(&mut game), Bounds::new(106, 100, 10, 1));
    run(&mut game, 25);
    assert!(is_bare(&mut game));

    folder.edit("hero.prefab.ron", "off: true", "off: false");
    assert!(greenish(&mut folder.game()).width > 17, "one that is on from the start has always been");
    assert_eq!(said(&mut starting(&["effect.set_emitting"]).game()), ["0 fault: `hero` has no emitter"]);
}

#[test]
fn text_floats_up_from_an_objects_head() {
    let mut game = starting(&["effect.float_text text='H color=color.make(0,255,0) seconds=0.2"]).game();
    assert_eq!(greenish(&mut game), Bounds::new(97, 83, 5, 7));
    run(&mut game, 6);
    assert_eq!(greenish(&mut game), Bounds::new(97, 73, 5, 7));
    run(&mut game, 6);
    assert!(is_bare(&mut game));
}

#[test]
fn an_emote_follows_its_object() {
    let flows: [&[&str]; 2] =
        [&["event.start", "effect.emote seconds=0.3"], &["on ping", "object.set_position position=Vec2(50,60)"]];
    let mut game = stage(&flows).game();
    run(&mut game, 10);
    let bubble = area(&shot(&mut game), theme().text);
    assert!(bubble.x + bubble.width / 2 == 100 && (HERO.y - 4..HERO.y).contains(&bubble.bottom()), "{bubble:?}");
    after(&mut game, "ping", 1);
    assert_eq!(area(&shot(&mut game), theme().text), bubble.moved((-50, -40)));
    run(&mut game, 7);
    assert_eq!(count(&shot(&mut game), theme().text), 0);
}

#[test]
fn a_flash_has_its_sprites_shape_and_fades() {
    let mut game = starting(&["effect.flash color=color.make(0,0,255) seconds=0.1"]).game();
    assert_eq!((area(&shot(&mut game), BLUE), count(&shot(&mut game), BLUE)), (HERO, 64));
    run(&mut game, 4);
    assert_eq!(pixel(&mut game, CHEST), [127, 0, 128, 255]);
    run(&mut game, 2);
    assert_eq!(pixel(&mut game, CHEST), RED);
}

#[test]
fn a_pausing_screen_stops_effects() {
    let folder = starting(&["effect.burst seconds=0.1", "wait 2", "screen.open screen=@pause"]);
    let mut game = folder.screen("pause", &["event.start", "wait 20", "screen.close"]).game();
    run(&mut game, 3);
    let paused = shot(&mut game);
    run(&mut game, 15);
    assert!(shot(&mut game) == paused && !is_bare(&mut game));
    run(&mut game, 15);
    assert!(is_bare(&mut game));
}

#[test]
fn particles_stay_where_they_were_born_unless_they_are_attached() {
    let emitter = "emitter: (rate: 60, life: 2, color: (0, 255, 0, 255), velocity: (0, 0), spread: 0)";
    let folder = stage(&[&["on ping", "object.set_velocity velocity=Vec2(120,0)"]]).hero_with(emitter);
    let mut game = folder.game();
    after(&mut game, "ping", 10);
    assert_eq!(greenish(&mut game), Bounds::new(100, 100, 19, 1));
    run(&mut game, 130);
    assert!(greenish(&mut game).x > 130, "it shows a trail from off the frame, whose old end has gone");

    folder.edit("hero.prefab.ron", "spread: 0", "spread: 0, attached: true");
    let mut game = folder.game();
    after(&mut game, "ping", 10);
    assert_eq!(greenish(&mut game), Bounds::new(120, 100, 1, 1));
}

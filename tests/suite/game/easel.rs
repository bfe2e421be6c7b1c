//! A level as the editor draws it.

use fastrand::Rng;
use wirework_game::{AssetCheck, Easel, Lens, Outdated};
use wirework_graph::{
    Documents,
    document::{Level, Placement, Plane},
};
use wirework_render::Image;

use super::*;

const VILLAGE: &str = "levels/village.level.ron";
const LENS: Lens = Lens { shows_collision: true, focus: None };

fn lantern() -> (Files, Documents) {
    let source = Source::project(Files::Folder(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/lantern").into()));
    (source.files.clone(), source.read().0)
}

fn show(
    easel: &mut Easel,
    (files, documents): &(Files, Documents),
    level: &Level,
    lens: Lens,
) -> (Image, [Outdated; 2]) {
    let outdated = [easel.set_map(files, documents, level, lens), easel.set_objects(files, documents, level)];
    let mut image = Image::new((320, 240));
    easel.draw((0, 0), &mut image);
    (image, outdated)
}

#[test]
fn it_has_the_pixels_that_the_game_has_at_first() {
    let folder = Folder::door();
    folder.edit("project.ron", r#"start: "yard","#, r#"start: "yard", screen: (640, 400),"#);
    folder.edit("prefabs/guard.prefab.ron", "offset: (0, 2)", "offset: (0, 2), shadow: 12, tint: (255, 0, 0, 200)");
    folder.edit("levels/yard.level.ron", "at: (232.0, 200.0)", "at: (232.0, 200.0), facing: Left");
    let (mut game, Source { files, .. }, (documents, _)) = (folder.game(), folder.source(), folder.source().read());
    let (level, mut easel, played) = (&documents.levels["levels/yard.level.ron"], Easel::default(), game.screenshot());
    easel.set_map(&files, &documents, level, Lens::default());
    easel.set_objects(&files, &documents, level);
    let mut drawn = Image::new(played.size());
    easel.draw(game.world.view(&game.vm, played.size()), &mut drawn);
    let in_map = Vec::from_iter(drawn.pixels().iter().zip(played.pixels()).filter(|(drawn, _)| drawn[3] > 0));
    assert!(in_map.len() >= 480 * 320);
    assert!(in_map.iter().all(|(drawn, played)| drawn == played));
}

#[test]
fn following_changes_gives_what_reading_afresh_does_and_names_every_changed_pixel() {
    let (project, rng) = (lantern(), &mut Rng::with_seed(1));
    let (mut level, mut easel, mut check) =
        (project.1.levels[VILLAGE].clone(), Easel::default(), AssetCheck::default());
    let (mut before, mut in_parts) = (show(&mut easel, &project, &level, LENS).0, 0);
    let problems = |check: &mut AssetCheck, level: &Level| {
        check.run(&project.0, &Documents { levels: [(VILLAGE.into(), level.clone())].into(), ..Documents::default() })
    };
    for step in 0..60 {
        let mut new = level.clone();
        let (tiles, columns, y) = (new.tiles.as_mut().unwrap(), rng.usize(..10)..rng.usize(10..20), rng.usize(..15));
        let [one, other] = [(); 2].map(|()| rng.usize(..tiles.layers.len()));
        let (word, sign) = (rng.choice([".", "3", "317h", "9999", "what"]), rng.choice([".", "#", "o", "?"]));
        let at = (rng.f64() * 320.0, rng.f64() * 240.0);
        match rng.u8(..10) {
            0 => tiles.layers.swap(one, other),
            1 => tiles.layers[one].rows.clear(),
            2 => {
                _ = new.objects.insert(
                    format!("m{}", rng.u8(..3)).into(),
                    Placement { prefab: Some("wren".into()), at, ..Placement::default() },
                )
            }
            3 => _ = new.objects.pop_first(),
            4 | 5 => tiles.paint(Plane::Collision, y, |x, _| sign.filter(|_| columns.contains(&x))),
            _ => tiles.paint(Plane::Layer(one), y, |x, _| word.filter(|_| columns.contains(&x))),
        }
        let (after, outdated) = show(&mut easel, &project, &new, LENS);
        assert!(after == show(&mut Easel::default(), &project, &new, LENS).0, "step {step}");
        if let [Outdated::Parts(of_map), Outdated::Parts(of_objects)] = &outdated {
            in_parts += 1;
            for (x, y) in (0..240)
                .flat_map(|y| (0..320).map(move |x| (x, y)))
                .filter(|(x, y)| before.get(*x, *y) != after.get(*x, *y))
            {
                let pixel = wirework_world::map::Rect::new((x.into(), y.into()), (1.0, 1.0));
                assert!(of_map.iter().chain(of_objects).any(|part| part.overlaps(pixel)), "step {step}: ({x}, {y})");
            }
        }
        let found = problems(&mut check, &new);
        assert_eq!(found, problems(&mut AssetCheck::default(), &new), "step {step}");
        before = after;
        level = if found.is_empty() { new } else { level };
    }
    assert!(in_parts > 30);
}

#[test]
fn tiles_of_a_missing_image_are_placeholders() {
    let project = lantern();
    let mut level = Level { objects: Default::default(), ..project.1.levels[VILLAGE].clone() };
    level.tiles.as_mut().unwrap().tilesets[0].image = "gone.png".into();
    let (image, _) = show(&mut Easel::default(), &project, &level, Lens::default());
    assert_eq!([image.get(0, 0), image.get(8, 0)], [[48, 16, 48, 255], [160, 40, 160, 255]]);
}

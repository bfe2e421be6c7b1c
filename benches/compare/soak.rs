//! A million ticks of the example RPG with random input. It must not panic or fault, and its memory must stay flat.

use wirework_game::{Game, Input, Message, Playthrough, Start};
use wirework_render::Image;

use crate::{Result, build, example_rpg, scale::resident};

const TICKS: u64 = 1_000_000;
const KEYS: [&str; 12] = [
    "ArrowUp",
    "ArrowDown",
    "ArrowLeft",
    "ArrowRight",
    "ArrowUp",
    "ArrowDown",
    "ArrowLeft",
    "ArrowRight",
    "Space",
    "Space",
    "Space",
    "Escape",
];
/// What the second half may add: levels and sounds that it is the first to come to, and machine code.
const MOST_GROWTH: usize = 4 << 20;

pub fn report() -> Result<()> {
    let build = build(&example_rpg())?;
    let begin = |seed, slots| -> Result<_> {
        let mut game = Game::new(&build, seed);
        game.set_slots(slots);
        game.start(&Start::Project)?;
        Ok(Playthrough::new(game, Input::Keys))
    };
    let (mut random, mut playthrough) = (fastrand::Rng::with_seed(1), begin(0, Default::default())?);
    let (mut sizes, mut levels, mut games) = (Vec::new(), std::collections::BTreeSet::new(), 1);
    let mut frame = Image::new(playthrough.game.screenshot().size());
    for tick in 1..=TICKS {
        if playthrough.is_over() {
            (playthrough, games) = (begin(tick, playthrough.game.slots().clone())?, games + 1);
        }
        if random.u8(..4) == 0 {
            let key = KEYS[random.usize(..KEYS.len())];
            // Menus open seldom, or the player would get nowhere.
            playthrough.key(key, random.u8(..if key == "Escape" { 40 } else { 2 }) == 0);
        }
        playthrough.step();
        if let Some(Message::Fault(fault)) = playthrough.take_messages().find(|said| matches!(said, Message::Fault(_)))
        {
            return Err(fault.into());
        }
        if tick % 100 == 0 {
            playthrough.game.draw(&mut frame);
            levels.extend(playthrough.game.vm.level());
        }
        sizes.extend((tick % (TICKS / 10) == 0).then(resident).flatten());
    }
    let shown = Vec::from_iter(sizes.iter().map(|bytes| format!("{:.1}", *bytes as f64 / f64::from(1 << 20))));
    println!("soak\n  {TICKS} ticks of Lantern, in {games} games and {} levels", levels.len());
    println!("  resident MiB after each tenth: {}", shown.join(" "));
    let growth = sizes.last().zip(sizes.get(4)).map_or(0, |(last, half)| last.saturating_sub(*half));
    if growth <= MOST_GROWTH { Ok(()) } else { Err("its memory has gone on growing".into()) }
}

//! The whole command line and editor, with nodes and an enum of one's own. Try `-- edit examples/dice`.

use wirework::{Failure, World};

wirework::types! {
    enum Luck { Fair = "fair", Blessed = "blessed", Cursed = "cursed" }
}

wirework::node! {
    /// Rolls a die. One that is blessed or cursed is the better or the worse of two rolls.
    fn roll(cx: &mut Context<World>, sides: i64 = 6, luck: Luck) -> Result<i64, Failure> {
        let most = u32::try_from(sides).ok().and_then(|sides| sides.checked_sub(1)).ok_or("no die has so many sides")?;
        let [first, second] = [(); 2].map(|()| 1 + cx.random_up_to(most.into()).cast_signed());
        Ok(match luck {
            Luck::Fair => first,
            Luck::Blessed => first.max(second),
            Luck::Cursed => first.min(second),
        })
    }

    /// What an ability score adds to a roll.
    fn bonus(score: i64 = 10) -> i64 {
        score.saturating_sub(10).div_euclid(2)
    }
}

fn main() -> std::process::ExitCode {
    let mut library = wirework::nodes::standard();
    library.add("dice.roll", roll()).add("dice.bonus", bonus());
    wirework::cli::main(library)
}

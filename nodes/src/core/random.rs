//! Rolls from an instance's own random stream. All are steps, so one roll is one value for all its readers.

use std::f64::consts::TAU;

use wirework_vm::{Context, Failure, Host, Library, List, Next, PerItem, T, Vec2, names, node, outputs};

use super::vec2::unit;

pub(super) fn register<H: Host>(library: &mut Library<H>) {
    library.add("random.int", int());
    library.add("random.float", float());
    library.add("random.chance", chance());
    library.add("random.direction", direction());
    library.add("random.pick", pick());
    library.add("random.weighted", weighted().or(weighted_by_ints()));
    library.add("random.shuffle", shuffle());
}

names! {
    enum Luck { Hit = "true", Miss = "false" }
}

outputs! {
    struct Picked { value: T, index: i64 }
}

node! {
    /// Rolls an Int from `min` to `max`, both included. Faults if `min` is above `max`.
    fn int<H>(cx: &mut Context<H>, min: i64, max: i64) -> Result<i64, Failure> {
        if min > max {
            return Err(format!("`min` is {min}, which is above `max`, {max}").into());
        }
        Ok(min.wrapping_add_unsigned(cx.random_up_to(max.abs_diff(min))))
    }

    /// Rolls a Float between `min` and `max`. Faults if `min` is above `max`, or either is not finite.
    fn float<H>(cx: &mut Context<H>, min: f64, max: f64 = 1.0) -> Result<f64, Failure> {
        if min > max || !min.is_finite() || !max.is_finite() {
            return Err(format!("there is no range from {min} to {max}").into());
        }
        // `max - min` could overflow.
        let along = cx.random_fraction();
        Ok((min * (1.0 - along) + max * along).clamp(min, max))
    }

    /// Takes `true` with a probability from 0 to 1, and otherwise `false`.
    fn chance<H>(cx: &mut Context<H>, probability: f64 = 0.5) -> Next<Luck, bool> {
        let hit = cx.random_fraction() < probability;
        Next(Some(if hit { Luck::Hit } else { Luck::Miss }), hit)
    }

    /// Rolls a Vec2 of length 1.
    fn direction<H>(cx: &mut Context<H>) -> Vec2 {
        unit(cx.random_fraction() * TAU)
    }

    /// Picks an item of a list, each as likely as the others. Faults if the list is empty.
    fn pick<H>(cx: &mut Context<H>, list: List) -> Result<Picked, Failure> {
        let index = cx.random_up_to(list.len().saturating_sub(1) as u64);
        picked(&list, index as usize)
    }

    /// Picks an item of a list, each as likely as its `weight`, which is an expression of `item`. An item whose weight
    /// is not above 0 is never picked. Faults if that leaves none.
    fn weighted<H>(cx: &mut Context<H>, list: List, weight: PerItem<f64>) -> Result<Picked, Failure> {
        picked(&list, by_weight(cx, weight.0.iter().copied())?)
    }

    /// As for Float weights.
    fn weighted_by_ints<H>(cx: &mut Context<H>, list: List, weight: PerItem<i64>) -> Result<Picked, Failure> {
        picked(&list, by_weight(cx, weight.0.iter().map(|weight| *weight as f64))?)
    }

    /// Puts a list variable in random order.
    fn shuffle<H>(cx: &mut Context<H>, list: &mut List) {
        for last in (1..list.len()).rev() {
            list.swap(last, cx.random_up_to(last as u64) as usize);
        }
    }
}

fn picked(list: &List, index: usize) -> Result<Picked, Failure> {
    Ok(Picked { value: T(list.get(index).ok_or("the list is empty")?), index: index as i64 })
}

fn by_weight<H: Host>(cx: &mut Context<'_, H>, weights: impl Iterator<Item = f64> + Clone) -> Result<usize, Failure> {
    let candidates = weights.enumerate().filter(|(_, weight)| *weight > 0.0);
    let total: f64 = candidates.clone().map(|(_, weight)| weight).sum();
    if total.is_infinite() {
        return Err("the weights add up to infinity".into());
    }
    let (mut left, mut chosen) = (cx.random_fraction() * total, None);
    for (index, weight) in candidates {
        // If rounding leaves something over, the last candidate gets it.
        (left, chosen) = (left - weight, Some(index));
        if left < 0.0 {
            break;
        }
    }
    chosen.ok_or_else(|| "no item has a weight above 0".into())
}

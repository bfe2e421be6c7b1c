//! Flow nodes that remember what has passed through them. Each instance has its own memory of each.

use wirework_vm::{Failure, Host, Library, Next, Numbered, Via, names, node, outputs};

pub(super) fn register<H: Host>(library: &mut Library<H>) {
    library.add("flow.gate", gate());
    library.add("flow.once", once());
    library.add("flow.do_n", do_n());
    library.add("flow.flip_flop", flip_flop());
    library.add("flow.counter", counter());
    library.add("flow.multi_gate", multi_gate());
    library.add("flow.wait_all", wait_all());
}

names! {
    pub(super) enum Entry { In = "in", Reset = "reset" }
    pub(super) enum Out { Out = "out" }
    enum GateEntry { In = "in", Open = "open", Close = "close", Toggle = "toggle" }
    enum GateExit { Out = "out", Closed = "closed" }
    enum Allowance { Out = "out", Spent = "spent" }
    enum Side { A = "a", B = "b" }
    enum CounterEntry { Up = "up", Down = "down", Reset = "reset" }
    enum CounterExit { Out = "out", Reached = "reached" }
    enum Order { InOrder = "in_order", Shuffled = "shuffled" }
    enum Spent { Spent = "spent" }
    enum Reset { Reset = "reset" }
}

outputs! {
    pub(super) struct Count { count: i64 }
    struct Flipped { is_a: bool }
}

node! {
    /// Lets a flow from `in` through to `out` while it is open, and sends it to `closed` otherwise. A flow into `open`,
    /// `close` or `toggle` ends here.
    fn gate<H>(_cx: &mut Context<H>, memory: &mut [i64; 2], via: Via<GateEntry>, starts_open: bool = true)
        -> Next<GateExit>
    {
        let [is_set, state] = memory;
        let is_open = if *is_set == 0 { starts_open } else { *state != 0 };
        let opens = match via.0 {
            GateEntry::In => return Next(Some(if is_open { GateExit::Out } else { GateExit::Closed }), ()),
            GateEntry::Open => true,
            GateEntry::Close => false,
            GateEntry::Toggle => !is_open,
        };
        (*is_set, *state) = (1, opens.into());
        Next(None, ())
    }

    /// Lets the first flow through to `out`, and sends the others to `spent`, until it is reset.
    fn once<H>(_cx: &mut Context<H>, memory: &mut [i64; 1], via: Via<Entry>) -> Next<Allowance> {
        Next(allow(&mut memory[0], via.0, 1), ())
    }

    /// Lets the first `times` flows through to `out`, and sends the others to `spent`, until it is reset. `count` is
    /// how many it has let through.
    fn do_n<H>(_cx: &mut Context<H>, memory: &mut [i64; 1], via: Via<Entry>, times: i64 = 3) -> Next<Allowance, Count> {
        Next(allow(&mut memory[0], via.0, times), Count { count: memory[0] })
    }

    /// Takes `a` and `b` by turns, starting with `a`.
    fn flip_flop<H>(_cx: &mut Context<H>, memory: &mut [i64; 1], via: Via<Entry>) -> Next<Side, Flipped> {
        let is_a = via.0 == Entry::In && memory[0] == 0;
        memory[0] = is_a.into();
        Next((via.0 == Entry::In).then_some(if is_a { Side::A } else { Side::B }), Flipped { is_a })
    }

    /// Counts up and down by one, from 0. It takes `reached` when the count arrives at `target`, and otherwise `out`.
    /// A flow into `reset` ends here.
    fn counter<H>(_cx: &mut Context<H>, memory: &mut [i64; 1], via: Via<CounterEntry>, target: i64 = 3)
        -> Next<CounterExit, Count>
    {
        let [count] = memory;
        *count = match via.0 {
            CounterEntry::Up => count.wrapping_add(1),
            CounterEntry::Down => count.wrapping_sub(1),
            CounterEntry::Reset => 0,
        };
        let exit = if *count == target { CounterExit::Reached } else { CounterExit::Out };
        Next((via.0 != CounterEntry::Reset).then_some(exit), Count { count: *count })
    }

    /// Sends each flow to a numbered output that it has not used yet, in order or shuffled. When all are used it takes
    /// `spent`, or with `repeat` starts over. It can have 64 outputs.
    fn multi_gate<H>(cx: &mut Context<H>, memory: &mut [i64; 1], via: Via<Entry>, order: Order, repeat: bool)
        -> Result<Next<Numbered<Spent>>, Failure>
    {
        let ([used], all) = (memory, pins(cx.wired().1)?);
        if via.0 == Entry::Reset || (repeat && all & !*used == 0) {
            *used = 0;
        }
        if via.0 == Entry::Reset {
            return Ok(Next(None, ()));
        }
        let free = all & !*used;
        let skipped = match order {
            Order::InOrder => 0,
            Order::Shuffled => cx.random_up_to(free.count_ones().saturating_sub(1).into()) as usize,
        };
        let exit = (0..64).filter(|pin| free >> pin & 1 == 1).nth(skipped);
        *used |= exit.map_or(0, |pin| 1 << pin);
        Ok(Next(Some(exit.map_or(Numbered::Named(Spent::Spent), Numbered::Number)), ()))
    }

    /// Takes `out` when a flow has reached each of its numbered inputs, and then starts over. The flows before the last
    /// one end here. It can have 64 inputs.
    fn wait_all<H>(cx: &mut Context<H>, memory: &mut [i64; 1], via: Numbered<Reset>) -> Result<Next<Out>, Failure> {
        let ([arrived], all) = (memory, pins(cx.wired().0)?);
        let Numbered::Number(pin) = via else {
            *arrived = 0;
            return Ok(Next(None, ()));
        };
        *arrived |= 1 << pin;
        let is_complete = all & !*arrived == 0;
        if is_complete {
            *arrived = 0;
        }
        Ok(Next(is_complete.then_some(Out::Out), ()))
    }
}

fn allow(count: &mut i64, via: Entry, times: i64) -> Option<Allowance> {
    match via {
        Entry::In if *count >= times => Some(Allowance::Spent),
        Entry::In => {
            *count += 1;
            Some(Allowance::Out)
        }
        Entry::Reset => {
            *count = 0;
            None
        }
    }
}

/// One bit for each numbered pin.
fn pins(wired: usize) -> Result<i64, Failure> {
    let spare =
        64usize.checked_sub(wired).ok_or_else(|| format!("{wired} numbered pins are wired, and 64 is the most"))?;
    Ok(u64::MAX.checked_shr(spare as u32).unwrap_or(0).cast_signed())
}

//! Remembers which steps a map's walls allow from each cell.
//!
//! A chart holds only what could be worked out again, so nothing that a graph sees depends on what is in it.

use std::sync::{
    Arc, Mutex, OnceLock, PoisonError,
    atomic::{AtomicU16, Ordering},
};

use wirework_vm::Vec2;

use super::lattice::{Lattice, PAGE, Spot, Steps};
use crate::map::Rect;

/// One map's charts, which all games that have not changed it share. A clone is blank.
#[derive(Debug, Default)]
pub(in crate::space) struct Charts(Mutex<Vec<(Gauge, Arc<Chart>)>>);

/// All about a body that decides where it fits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Gauge {
    pub shape: Rect,
    /// Where its feet are when it stands in cell (0, 0).
    pub origin: Vec2,
    pub four_way: bool,
}

/// By page and cell: the steps, and [`KNOWN`].
#[derive(Debug)]
pub(super) struct Chart(Box<[OnceLock<Box<[AtomicU16; PAGE]>>]>);

const KNOWN: u16 = 1 << Steps::BITS;
/// Past this many for one map, the oldest gives way.
const MOST_CHARTS: usize = 16;

impl Charts {
    pub(super) fn of(&self, gauge: Gauge, lattice: Lattice) -> Arc<Chart> {
        let mut charts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, chart)) = charts.iter().find(|(own, _)| *own == gauge) {
            return chart.clone();
        } else if charts.len() == MOST_CHARTS {
            charts.remove(0);
        }
        let chart = Arc::new(Chart((0..lattice.pages()).map(|_| OnceLock::new()).collect()));
        charts.push((gauge, chart.clone()));
        chart
    }
}

impl Clone for Charts {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Chart {
    #[inline]
    pub fn steps(&self, lattice: Lattice, spot: Spot, find: impl FnOnce() -> Steps) -> Steps {
        let page = self.0[lattice.page(spot)].get_or_init(|| Box::new([const { AtomicU16::new(0) }; PAGE]));
        let entry = &page[spot.in_page()];
        let known = entry.load(Ordering::Relaxed);
        if known & KNOWN != 0 {
            return known as Steps;
        }
        let steps = find();
        entry.store(KNOWN | u16::from(steps), Ordering::Relaxed);
        steps
    }
}

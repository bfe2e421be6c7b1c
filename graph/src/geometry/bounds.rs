//! Rectangles on the canvas.

use super::Diagram;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub min: [f32; 2],
    pub max: [f32; 2],
}

impl Bounds {
    pub fn new(min: [f32; 2], size: [f32; 2]) -> Self {
        Self { min, max: [min[0] + size[0], min[1] + size[1]] }
    }

    /// Those of a node's whole list, or else its own.
    pub fn of(diagram: &Diagram, node: usize) -> Self {
        Self::new(diagram.nodes[diagram.leader(node)].position, diagram.extent(node))
    }

    pub fn point(at: [f32; 2]) -> Self {
        Self { min: at, max: at }
    }

    pub fn size(self) -> [f32; 2] {
        [0, 1].map(|axis| self.max[axis] - self.min[axis])
    }

    pub fn middle(self) -> [f32; 2] {
        [0, 1].map(|axis| self.min[axis].midpoint(self.max[axis]))
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    pub fn grown(self, by: [f32; 2]) -> Self {
        Self { min: [0, 1].map(|axis| self.min[axis] - by[axis]), max: [0, 1].map(|axis| self.max[axis] + by[axis]) }
    }

    /// Touching is not enough.
    pub fn overlaps(self, other: Self) -> bool {
        (0..2).all(|axis| self.min[axis] < other.max[axis] && other.min[axis] < self.max[axis])
    }

    pub fn contains(self, other: Self) -> bool {
        (0..2).all(|axis| self.min[axis] <= other.min[axis] && other.max[axis] <= self.max[axis])
    }
}

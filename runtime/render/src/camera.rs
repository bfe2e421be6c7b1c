//! Which part of the world a frame shows.

use wirework_world::map::Map;

/// The pixel of the world that is at a frame's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Camera {
    /// Across.
    pub x: i32,
    /// Down.
    pub y: i32,
}

impl Camera {
    /// Centres a frame of `size` on `target`, but keeps it inside the map. A map that is smaller is centred in it.
    pub fn following(target: (f64, f64), size: (u32, u32), map: &Map) -> Self {
        let along = |target: f64, size: u32, min: f64, max: f64| {
            // Rounds as a sprite's feet do, so that the target never shakes on the screen.
            let centred = snap(target).saturating_sub_unsigned(size / 2);
            let last = max - f64::from(size);
            match () {
                () if map.bounds.is_empty() => centred,
                () if last < min => snap((min + last) / 2.0),
                () => centred.clamp(min as i32, last as i32),
            }
        };
        let bounds = map.pixel_bounds();
        Self {
            x: along(target.0, size.0, bounds.min.0, bounds.max.0),
            y: along(target.1, size.1, bounds.min.1, bounds.max.1),
        }
    }
}

/// The nearest whole pixel. Halves go the same way on both sides of zero, so that steady movement looks steady.
pub(crate) fn snap(position: f64) -> i32 {
    (position + 0.5).floor() as i32
}

#[cfg(test)]
mod tests {
    use wirework_world::map::Area;

    use super::*;

    #[test]
    fn it_follows_stops_at_edges_and_centres_a_small_map() {
        let map = Map { bounds: Area { x: -10, y: 0, width: 40, height: 5 }, ..Map::default() };
        let at = |x| Camera::following((x, 0.0), (320, 180), &map);
        assert_eq!(at(200.4), Camera { x: 40, y: -50 });
        assert_eq!([at(-1e300).x, at(f64::INFINITY).x], [-160, 160]);
        assert_eq!(Camera::following((0.0, 0.0), (320, 180), &Map::default()), Camera { x: -160, y: -90 });
    }
}

//! Holds the renderer to a painter that does one pixel at a time and skips nothing.

use fearless_simd::{Level, dispatch};
use proptest::prelude::*;
use proptest::test_runner::TestRng;
use wirework_world::map::*;

use crate::blend::{self, Over, Tinted};
use crate::*;

/// Every set of instructions that this processor has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lesser =
        [best.as_sse2().map(Level::Sse2), best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lesser = [None];
    lesser.into_iter().flatten().chain([best]).collect()
}

#[test]
fn every_alpha_blends_exactly_over_every_value_at_every_level() {
    const ROW: blend::Shape = blend::Shape { width: 256, height: 1, strides: (256, 256) };
    let below: Vec<Pixel> = (0..=255).map(|value: u8| [value, !value, value.wrapping_mul(7), value]).collect();
    for (level, alpha) in levels().into_iter().flat_map(|level| (0..=255).map(move |alpha: u8| (level, alpha))) {
        let above = [alpha, alpha / 2, 0, alpha];
        let mut got = below.clone();
        dispatch!(level, simd => blend::rectangle(simd, Over, ROW, &[above; 256], &mut got));
        for (got, below) in got.iter().zip(&below) {
            let exact = |i: usize| u32::from(above[i]) + (u32::from(below[i]) * (255 - u32::from(alpha)) + 127) / 255;
            assert_eq!(got.map(u32::from), [0, 1, 2, 3].map(exact), "{level:?}");
        }

        let mut got = [above; 256];
        dispatch!(level, simd => blend::rectangle(simd, Tinted(above), ROW, &below, &mut got));
        let wanted = below.iter().map(|&source| pixel::over(pixel::multiply(source, above), above));
        assert!(got.into_iter().eq(wanted), "{level:?}, tint {above:?}");
    }
}

#[test]
fn a_key_is_cleared_and_colours_survive_a_round_trip() {
    let image = Image::from_straight((3, 1), &[[255, 0, 255, 255], [255, 0, 255, 128], [9; 4]], Some([255, 0, 255]));
    assert_eq!(image.pixels(), [[0; 4], [128, 0, 128, 128], [0, 0, 0, 9]]);
    let all = Image::from_fn((256, 256), |colour, alpha| [colour.min(alpha) as u8, 0, 0, alpha as u8]);
    assert_eq!(Image::from_straight(all.size(), &all.to_straight(), None), all);
}

#[test]
fn the_diagonal_flip_comes_first() {
    let mut art = Art::default();
    let picture = art.add(Image::from_fn((3, 2), |x, y| [(y * 3 + x) as u8, 0, 0, 255]));
    let turned = art.stamp(picture, Flip { diagonal: true, horizontal: true, vertical: false }).unwrap();
    assert_eq!(turned.image.pixels().iter().map(|pixel| pixel[0]).collect::<Vec<_>>(), [3, 0, 4, 1, 5, 2]);
}

#[test]
fn what_is_covered_or_out_of_sight_is_not_planned() {
    let mut art = Art::default();
    let picture = art.add(Image::from_fn((16, 16), |_, _| [255; 4]));
    let mut grid = Grid::new(Area { x: 0, y: 0, width: 9, height: 9 });
    (0..81).for_each(|i| assert!(grid.set(i % 9, i / 9, Some(Cell { tile: TileId(0), flip: Flip::default() }))));
    let tiles = Tiles::new(Vec::new(), vec![Tile { size: (16, 16), ..Tile::default() }], (16, 16)).into();
    let map = Map { tiles, layers: vec![Layer::new("", Content::Tiles(grid)); 3], ..Map::default() };
    let sprites = [Sprite::new(picture, (1e300, 0.0)), Sprite::new(PictureId(7), (20.0, 20.0))];
    let camera = Camera { x: 8, y: 16 };
    let mut plan = plan::Plan::default();
    plan.make(&scene(&map, &art, &sprites, camera), (32, 32));
    assert_eq!((plan.draws.len(), plan.hides_background()), (6, true));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn any_scene_is_drawn_as_the_painter_would((map, art, sprites, camera) in worlds()) {
        let scene = scene(&map, &art, &sprites, camera);
        let wanted = paint(&scene);
        for (index, level) in levels().into_iter().enumerate() {
            let mut renderer = if index % 2 == 0 { Renderer::new() } else { Renderer::parallel() };
            (renderer.level, renderer.band_pixels) = (level, 1 + 500 * index * index);
            let mut frame = Image::from_fn(SIZE, |_, _| [1, 2, 3, 4]);
            renderer.draw(&Scene { camera: Camera { x: i32::MIN, y: i32::MAX }, ..scene }, &mut frame);
            renderer.draw(&scene, &mut frame);
            prop_assert!(frame == wanted, "{level:?}");
        }
    }

    #[test]
    fn a_steady_frame_allocates_nothing((map, art, sprites, camera) in worlds()) {
        let (mut renderer, mut frame) = (Renderer::new(), Image::new(SIZE));
        let mut draw = || renderer.draw(&scene(&map, &art, &sprites, camera), &mut frame);
        draw();
        prop_assert_eq!(allocation_counter::measure(draw).count_total, 0);
    }
}

const SIZE: (u32, u32) = (70, 30);
const CELL: (u32, u32) = (20, 12);
const PICTURES: u32 = 8;

fn worlds() -> impl Strategy<Value = (Map, Art, Vec<Sprite>, Camera)> {
    Just(()).prop_perturb(|(), rng| Dice(rng).world())
}

fn scene<'a>(map: &'a Map, art: &'a Art, sprites: &'a [Sprite], camera: Camera) -> Scene<'a> {
    Scene { map, map_art: art, sprites, sprite_art: art, camera, milliseconds: 15, background: [200, 90, 10, 150] }
}

fn paint(scene: &Scene<'_>) -> Image {
    let mut frame = Image::from_fn(SIZE, |_, _| pixel::premultiply(scene.background));
    let mut put = |image: &Image, flip: Flip, (left, bottom): (i32, i32), tint: Pixel| {
        let (width, height) = flip.size(image.size());
        for (&source, i) in image.pixels().iter().zip(0..) {
            let (x, y) = flip.size((i % image.size().0, i / image.size().0));
            let x = left - scene.camera.x + if flip.horizontal { width - 1 - x } else { x } as i32;
            let y = bottom - scene.camera.y - if flip.vertical { y + 1 } else { height - y } as i32;
            if (0..SIZE.0 as i32).contains(&x) && (0..SIZE.1 as i32).contains(&y) {
                let below = &mut frame.pixels_mut()[(y * SIZE.0 as i32 + x) as usize];
                *below = pixel::over(pixel::multiply(source, tint), *below);
            }
        }
    };
    let image = |picture| scene.map_art.image(picture).unwrap();
    for above in [false, true] {
        for layer in scene.map.layers.iter().filter(|layer| layer.visible && layer.above == above) {
            let lag = (1.0 - layer.parallax.0) as i32 * (scene.camera.x + SIZE.0 as i32 / 2);
            let (left, top, tint) = (layer.offset.0 + lag, layer.offset.1, pixel::tint(layer.tint, layer.opacity));
            if let Content::Image { picture, repeat } = layer.content {
                let (width, height) = image(picture).size();
                for copy in if repeat.0 { -150..150 } else { 0..1 } {
                    put(image(picture), Flip::default(), (left + copy * width as i32, top + height as i32), tint);
                }
            }
            let Some(grid) = layer.grid() else { continue };
            let mut cells: Vec<_> =
                grid.bounds().rows().flat_map(|y| grid.bounds().columns().map(move |x| (x, y))).collect();
            let DrawOrder { leftwards, upwards } = scene.map.order;
            cells.sort_by_key(|&(x, y)| (if upwards { -y } else { y }, if leftwards { -x } else { x }));
            for (x, y) in cells {
                let Some(cell) = grid.get(x, y) else { continue };
                let tile = scene.map.tiles.get(cell.tile).unwrap();
                let corner = (left + x * CELL.0 as i32 + tile.offset.0, top + (y + 1) * CELL.1 as i32 + tile.offset.1);
                put(image(tile.picture_at(scene.milliseconds)), cell.flip, corner, tint);
            }
        }
        let mut sprites = if above { Vec::new() } else { scene.sprites.to_vec() };
        sprites.sort_by_key(|sprite| (sprite.layer, sprite.feet.1 as i32));
        for Sprite { picture, feet, offset, flip, opacity, tint, .. } in sprites {
            let left = feet.0 as i32 + offset.0 - flip.size(image(picture).size()).0 as i32 / 2;
            put(image(picture), flip, (left, feet.1 as i32 + offset.1), pixel::tint(tint, opacity));
        }
    }
    frame
}

struct Dice(TestRng);

impl Dice {
    fn world(&mut self) -> (Map, Art, Vec<Sprite>, Camera) {
        let mut art = Art::default();
        let tiles = (0..PICTURES).map(|index| self.tile(index, &mut art)).collect();
        let map = Map {
            tile_size: CELL,
            order: DrawOrder { leftwards: self.one_in(2), upwards: self.one_in(2) },
            tiles: Tiles::new(Vec::new(), tiles, CELL).into(),
            layers: (0..self.below(5)).map(|_| self.layer()).collect(),
            ..Map::default()
        };
        let sprites = (0..self.below(12)).map(|_| self.sprite()).collect();
        (map, art, sprites, Camera { x: self.around(30), y: self.around(20) })
    }

    fn tile(&mut self, index: u32, art: &mut Art) -> Tile {
        let size = if index < 5 { CELL } else { (1 + self.below(50), 1 + self.below(30)) };
        let picture = art.add(Image::from_fn(size, |x, y| {
            let kind = if index < 3 { index } else { (x / 16 + y / 3) % 3 };
            let (colour, alpha) = (self.colour(), [255, self.below(256) as u8, 0][kind as usize]);
            pixel::premultiply([colour[0], colour[1], colour[2], alpha])
        }));
        let frames = if index == 4 { vec![picture, PictureId(0)] } else { Vec::new() };
        let animation = frames.into_iter().map(|picture| Frame { picture, milliseconds: 10 }).collect();
        Tile { picture, size, offset: self.offset(), animation, ..Tile::default() }
    }

    fn layer(&mut self) -> Layer {
        let bounds = Area { x: -3, y: -3, width: 9, height: 8 };
        let (mut grid, full) = (Grid::new(bounds), self.one_in(4));
        for (x, y) in bounds.rows().flat_map(|y| bounds.columns().map(move |x| (x, y))) {
            let cell = Cell { tile: TileId(self.below(PICTURES)), flip: self.flip() };
            let plain = Cell { tile: TileId(0), flip: Flip::default() };
            grid.set(x, y, if full { Some(plain) } else { self.one_in(2).then_some(cell) });
        }
        let image = Content::Image { picture: PictureId(self.below(PICTURES)), repeat: (self.one_in(2), false) };
        Layer {
            visible: !self.one_in(8),
            opacity: self.tint()[0],
            tint: self.tint(),
            offset: self.offset(),
            parallax: (if self.one_in(5) { 0.0 } else { 1.0 }, 1.0),
            above: self.one_in(4),
            ..Layer::new("", if self.one_in(6) { image } else { Content::Tiles(grid) })
        }
    }

    fn sprite(&mut self) -> Sprite {
        let feet = ((35 + self.around(70)).into(), (20 + self.around(4) * 6).into());
        let plain = Sprite::new(PictureId(self.below(PICTURES)), feet);
        Sprite {
            offset: self.offset(),
            layer: self.around(1),
            flip: self.flip(),
            opacity: self.tint()[0],
            tint: self.tint(),
            ..plain
        }
    }

    fn flip(&mut self) -> Flip {
        Flip::from_bits(if self.one_in(2) { 0 } else { self.below(8) as u8 })
    }

    fn offset(&mut self) -> (i32, i32) {
        if self.one_in(5) { (self.around(25), self.around(25)) } else { (0, 0) }
    }

    fn tint(&mut self) -> Rgba {
        if self.one_in(5) { self.colour() } else { [255; 4] }
    }

    fn colour(&mut self) -> Rgba {
        self.0.next_u32().to_le_bytes()
    }

    fn around(&mut self, most: u32) -> i32 {
        self.below(2 * most + 1) as i32 - most as i32
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.below(count) == 0
    }

    fn below(&mut self, end: u32) -> u32 {
        self.0.next_u32() % end
    }
}

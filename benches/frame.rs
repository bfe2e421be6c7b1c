//! The scene of `peers/frame.c`, drawn by the game's renderer as tile layers and sprites.
//!
//! Prints `frame CHECKSUM SECONDS wirework` for 60 frames on one thread. `-- --parallel` uses every core.

use std::time::Instant;

use wirework_render::{Art, Camera, Image, Pixel, Renderer, Scene, Sprite};
use wirework_world::map::{Area, Cell, Content, Flip, Grid, Layer, Map, PictureId, Tile, TileId, Tiles};

const WIDTH: u32 = 1920;
const HEIGHT: u32 = 1080;
const TILE: u32 = 32;
const LAYERS: u32 = 3;
const SPRITES: u32 = 2000;
const FRAMES: u32 = 60;

fn main() {
    let parallel = std::env::args().any(|argument| argument == "--parallel");
    let mut renderer = if parallel { Renderer::parallel() } else { Renderer::new() };
    let (map, art) = map();
    let (mut frame, mut sprites) = (Image::new((WIDTH, HEIGHT)), Vec::new());

    let started = Instant::now();
    for number in 1..=FRAMES {
        let scroll = number % TILE;
        sprites.clear();
        sprites.extend((0..SPRITES).map(|index| {
            let (left, top) = (scroll + (index * 37 + number) % WIDTH, index * HEIGHT / SPRITES);
            Sprite::new(PictureId(1), ((left + TILE / 2).into(), (top + TILE).into()))
        }));
        let scene = Scene {
            map: &map,
            map_art: &art,
            sprites: &sprites,
            sprite_art: &art,
            camera: Camera { x: scroll as i32, y: 0 },
            milliseconds: u64::from(number) * 1000 / 60,
            background: [0, 0, 0, 255],
        };
        renderer.draw(&scene, &mut frame);
    }
    let seconds = started.elapsed().as_secs_f64();

    let checksum: u64 = frame.pixels().as_flattened().iter().map(|&byte| u64::from(byte)).sum();
    println!("frame {checksum} {seconds:.4} wirework{}", if parallel { "-parallel" } else { "" });
}

fn map() -> (Map, Art) {
    let bounds = Area { x: 0, y: 0, width: WIDTH / TILE + 1, height: HEIGHT.div_ceil(TILE) };
    let (mut art, mut tiles, mut layers) = (Art::default(), Vec::new(), Vec::new());
    for index in 0..LAYERS {
        let picture = art.add(Image::from_fn((TILE, TILE), |x, y| texel(index, x, y)));
        tiles.push(Tile { picture, size: (TILE, TILE), ..Tile::default() });
        let mut grid = Grid::new(bounds);
        for (x, y) in bounds.rows().flat_map(|y| bounds.columns().map(move |x| (x, y))) {
            grid.set(x, y, Some(Cell { tile: TileId(index), flip: Flip::default() }));
        }
        layers.push(Layer::new(index.to_string(), Content::Tiles(grid)));
    }
    let tiles = Tiles::new(Vec::new(), tiles, (TILE, TILE)).into();
    (Map { tile_size: (TILE, TILE), bounds, tiles, layers, ..Map::default() }, art)
}

fn texel(tile: u32, x: u32, y: u32) -> Pixel {
    let alpha = match (tile, x.abs_diff(16).pow(2) + y.abs_diff(16).pow(2)) {
        (0, _) | (1, ..144) => 255,
        (1, ..256) => 128,
        (1, _) => 0,
        _ => 96 + x,
    };
    let grey = ((x * 5 + y * 3 + tile * 40) % 256 * alpha + 127) / 255;
    [grey, grey, grey, alpha].map(|channel| channel as u8)
}

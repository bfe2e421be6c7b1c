//! Adding and removing tilesets, and the pictures of their tiles.

use std::{fs, path::Path};

use egui::{Color32, Context, Mesh, Painter, Pos2, Rect, TextureId, Vec2, epaint::Vertex, pos2, vec2};
use wirework_game::{Files, load_png};
use wirework_graph::{
    Name,
    document::{Plane, TileCell, TileMap, TileRow, Tileset},
    model::Page,
    signature::Domain,
};
use wirework_world::map::{Map, Sheet};

use crate::{paths, project::Project, thumbnails::Textures};

/// The images of tilesets, loaded when they are first seen.
#[derive(Default)]
pub struct Sheets(Textures);

/// A tileset's image, and how it is cut.
pub struct Cut<'a> {
    pub sheet: &'a Sheet,
    pub texture: TextureId,
    /// The image's size.
    pub whole: Vec2,
}

/// One tile as a cell holds it.
pub struct TilePicture {
    texture: TextureId,
    uv: Rect,
    size: Vec2,
    cell: TileCell,
}

impl Sheets {
    /// Gives none if the image is missing, or if the map has none of the tileset's tiles.
    pub fn cut<'a>(&mut self, ctx: &Context, project: &Project, map: &'a Map, tileset: &Tileset) -> Option<Cut<'a>> {
        let (sheet, longest) = (sheet(map, tileset)?, ctx.input(|input| input.max_texture_side) as u32);
        let (texture, whole) = self.0.get(ctx, project, &tileset.image, longest)?;
        Some(Cut { sheet, texture, whole })
    }

    pub fn tile(
        &mut self,
        ctx: &Context,
        project: &Project,
        (tiles, map): (&TileMap, &Map),
        word: &str,
    ) -> Option<TilePicture> {
        let cell = TileCell::parse(word)?;
        let tileset = &tiles.tilesets[owner(tiles, cell.number)?];
        let cut = self.cut(ctx, project, map, tileset)?;
        let part = cut.part(cell.number - tileset.first)?;
        let uv = Rect::from_min_size((part.min.to_vec2() / cut.whole).to_pos2(), part.size() / cut.whole);
        Some(TilePicture { texture: cut.texture, uv, size: part.size(), cell })
    }
}

impl Cut<'_> {
    /// The pixels of the image that a tile has.
    pub fn part(&self, index: u32) -> Option<Rect> {
        let Sheet { columns, rows, origin, size, .. } = *self.sheet;
        let corner = vec2(index.checked_rem(columns)? as f32, (index / columns) as f32) * self.pitch();
        let corner = pos2(origin.0 as f32, origin.1 as f32) + corner;
        (index / columns < rows).then(|| Rect::from_min_size(corner, vec2(size.0 as f32, size.1 as f32)))
    }

    /// The column and row of the tile that is nearest to a pixel of the image.
    pub fn cell_at(&self, at: Pos2) -> (i32, i32) {
        let Sheet { columns, rows, origin, .. } = *self.sheet;
        let cell = (at - pos2(origin.0 as f32, origin.1 as f32)) / self.pitch();
        ((cell.x as i32).min(columns as i32 - 1).max(0), (cell.y as i32).min(rows as i32 - 1).max(0))
    }

    fn pitch(&self) -> Vec2 {
        vec2(self.sheet.size.0 as f32, self.sheet.size.1 as f32) + Vec2::splat(self.sheet.spacing as f32)
    }
}

impl TilePicture {
    /// Paints it standing on a point, which is the bottom left corner of its cell.
    pub fn paint(&self, painter: &Painter, foot: Pos2, scale: f32, opacity: f32) {
        let TileCell { diagonal, horizontal, vertical, .. } = self.cell;
        let size = if diagonal { self.size.yx() } else { self.size } * scale;
        let mut mesh = Mesh::with_texture(self.texture);
        for (is_right, is_low) in [(false, false), (true, false), (false, true), (true, true)] {
            let source = vec2(f32::from(is_right != horizontal), f32::from(is_low != vertical));
            mesh.vertices.push(Vertex {
                pos: foot + vec2(f32::from(is_right), f32::from(is_low) - 1.0) * size,
                uv: self.uv.lerp_inside(if diagonal { source.yx() } else { source }),
                color: Color32::WHITE.gamma_multiply(opacity),
            });
        }
        mesh.indices.extend([0, 1, 2, 2, 1, 3]);
        painter.add(mesh);
    }
}

/// The index of the tileset that a tile's number belongs to, even if its image has no such tile.
pub fn owner(tiles: &TileMap, number: u32) -> Option<usize> {
    let earlier = tiles.tilesets.iter().enumerate().filter(|(_, tileset)| tileset.first <= number);
    earlier.max_by_key(|(_, tileset)| tileset.first).map(|(index, _)| index)
}

/// The project's images, with those first that are tilesets already.
pub fn images(project: &Project) -> Vec<Name> {
    let mut images = project.schema().choices(&Domain::Png, None, Page::Main);
    images.sort_by_cached_key(|image| in_use(project).all(|(_, tileset)| tileset.image != *image));
    images
}

/// Adds a tileset, whose numbers leave room for the others' images to grow. Gives its first.
///
/// If another level has one of the same image, its cut, solid tiles and animations are copied.
pub fn add(project: &Project, tiles: &mut TileMap, map: &Map, image: Name) -> u32 {
    const ROUND: u32 = 1000;
    let end = |tileset: &Tileset| {
        let count = sheet(map, tileset).map_or(10 * ROUND, |sheet| sheet.columns * sheet.rows);
        (tileset.first.saturating_add(count + count / 2) / ROUND + 1).saturating_mul(ROUND)
    };
    let first = tiles.tilesets.iter().map(end).max().unwrap_or(0);
    let model = in_use(project).find(|(_, tileset)| tileset.image == image).map(|(of, tileset)| {
        let tile_size = Some(tileset.tile_size.unwrap_or(of.tile_size)).filter(|size| *size != tiles.tile_size);
        Tileset { tile_size, ..tileset.clone() }
    });
    tiles.tilesets.push(Tileset { image, first, ..model.unwrap_or_default() });
    first
}

/// Removes a tileset, and its tiles from every layer.
pub fn remove(tiles: &mut TileMap, index: usize) {
    let before = tiles.clone();
    let is_gone = |word: &str| TileCell::parse(word).is_some_and(|cell| owner(&before, cell.number) == Some(index));
    for plane in (0..tiles.layers.len()).map(Plane::Layer) {
        for y in (0..before.rows(plane).len()).filter(|y| before.rows(plane)[*y].cells(plane).any(is_gone)) {
            tiles.paint(plane, y, |_, word| is_gone(word).then_some(TileRow::EMPTY));
        }
    }
    tiles.tilesets.remove(index);
}

/// The project's path for a PNG, given that or its path on this computer. One from elsewhere is copied into `art`.
pub fn import(project: &Project, path: &Path) -> Result<Name, String> {
    let (typed, files) = (path.to_string_lossy(), project.files());
    let check = |path: &str| load_png(files, path, None).map_err(|error| format!("`{path}`: {}", error.message));
    if project.has(&typed) {
        return check(&typed).map(|_| typed.as_ref().into());
    }
    let Files::Folder(folder) = files else { return Err("Save the project first, so that it has a folder.".into()) };
    let failed = |error: std::io::Error| format!("`{typed}` cannot be imported: {error}");
    let (root, source) = (folder.canonicalize().map_err(failed)?, folder.join(path).canonicalize().map_err(failed)?);
    check(&source.to_string_lossy())?;
    if let Ok(inner) = source.strip_prefix(&root) {
        return Ok(Files::beside("", &inner.to_string_lossy()));
    }
    let (bytes, name) = (fs::read(&source).map_err(failed)?, source.file_stem().unwrap_or_default().to_string_lossy());
    let is_fit = |name: &Name| fs::read(root.join(name.as_str())).ok().is_none_or(|there| there == bytes);
    let stem = format!("art/{}", name.trim_start_matches('.'));
    let name = paths::numbered(&stem).map(|stem| Name::from(format!("{stem}.png"))).find(is_fit).unwrap_or_default();
    let copy = root.join(name.as_str());
    if !copy.exists() {
        wirework_game::write_atomically(&copy, &bytes).map_err(failed)?;
    }
    Ok(name)
}

/// The tilesets of every level, each with the tiles that it belongs to.
fn in_use(project: &Project) -> impl Iterator<Item = (&TileMap, &Tileset)> {
    let all = project.documents().levels.values().filter_map(|level| level.tiles.as_ref());
    all.flat_map(|tiles| tiles.tilesets.iter().map(move |tileset| (tiles, tileset)))
}

fn sheet<'a>(map: &'a Map, tileset: &Tileset) -> Option<&'a Sheet> {
    let cut = (tileset.tile_size.unwrap_or(map.tile_size), tileset.margin, tileset.spacing);
    map.tiles
        .sheets()
        .iter()
        .find(|sheet| sheet.image == tileset.image && (sheet.size, sheet.origin.0, sheet.spacing) == cut)
}

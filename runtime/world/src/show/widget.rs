//! The widgets that screens and the HUD are made of, and the room that each takes.

use serde::{Deserialize, Serialize};
use wirework_vm::{Color, Machine, Object, Text, Ticket, names};

use super::{Anchor, Bounds, Menu, MenuLayout, Span, Spot, frame_of, pixels};
use crate::World;

/// Something that an object shows on the frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Widget {
    /// What its object calls it. One with no name is known by its kind and its spot.
    pub name: Text,
    /// Where it is.
    pub spot: Spot,
    /// What it is.
    pub content: Content,
    /// The ticks that its object's clock has run while it was moving.
    pub age: u64,
    /// A flash and a shake that it is in the middle of.
    pub hit: Option<Hit>,
}

/// The kinds of widget.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each holds the struct of its name")]
pub enum Content {
    Panel(Panel),
    Label(Label),
    Image(Figure),
    Bar(Bar),
    /// A menu that has been answered.
    Menu(Box<Menu>),
    Roll(Roll),
    /// A label that rises and fades, until it is so many ticks old.
    Float(Label, u64),
}

/// A box.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    /// A side of 0 or less is that much less than the room that it is in.
    pub size: (i32, i32),
    /// A plain colour in place of the theme's panel.
    pub color: Option<Color>,
}

/// Text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    /// As the graph gave it.
    pub source: Text,
    /// As it shows. [`World::show_widget`] fills it in.
    pub text: Text,
    /// Where it wraps. At 0 or less it wraps that far short of the room that it is in, and is as wide as its text.
    pub width: i32,
    /// How its rows line up.
    pub align: Align,
    /// A colour in place of the theme's.
    pub color: Option<Color>,
    /// The size of one of the font's pixels.
    pub scale: i32,
    /// Whether it has a shadow.
    pub has_shadow: bool,
    /// Whether it has a panel of its own.
    pub has_panel: bool,
}

names! {
    /// How the rows of a label line up.
    #[derive(Serialize, Deserialize)]
    #[allow(missing_docs, reason = "each is the side of its name")]
    pub enum Align {
        /// As its anchor does.
        Auto = "auto",
        Left = "left",
        Center = "center",
        Right = "right",
    }
}

/// An image, or frames of a sheet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// The path of its PNG.
    pub image: Text,
    /// The size of a frame, if that is not the whole image.
    pub size: Option<(u32, u32)>,
    /// Its first frame.
    pub frame: u32,
    /// How many frames it goes round, and the ticks that each shows for.
    pub cycle: (u32, u64),
    /// The size of one of its pixels.
    pub scale: i32,
    /// Multiplies its colours and its alpha.
    pub tint: Color,
    /// Whether it is mirrored left to right.
    pub mirrors: bool,
}

/// A gauge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    /// As a panel's.
    pub size: (i32, i32),
    /// The colour of its full part.
    pub color: Color,
    /// How full it is, up to [`Bar::FULL`].
    pub value: u16,
    /// How full it looks, on its way there.
    pub shown: u16,
}

/// Text that scrolls up through the room that it is in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    /// Its rows, translated. One that starts with `# ` is a heading.
    pub text: Text,
    /// Pixels a second.
    pub(super) speed: u32,
    pub(super) ticket: Ticket,
}

/// A flash and a shake.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    /// What it flashes.
    pub color: Color,
    /// How far it shakes at first, in pixels.
    pub shake: i32,
    /// When, in its widget's age.
    pub span: Span,
}

impl Bar {
    /// The value of a bar that is full.
    pub const FULL: u16 = 10_000;
}

impl Figure {
    /// The part of its image that shows at an age.
    pub fn part(&self, world: &World, age: u64) -> Bounds {
        let step = age / self.cycle.1.max(1) % u64::from(self.cycle.0.max(1));
        let image = world.setting.style.images.get(&*self.image).copied().unwrap_or_default();
        frame_of(image, self.size, self.frame.wrapping_add(step as u32))
    }
}

impl Label {
    /// The theme's plain text.
    pub fn new(source: Text) -> Self {
        let text = source.clone();
        Self { source, text, width: 0, align: Align::Auto, color: None, scale: 1, has_shadow: true, has_panel: false }
    }

    /// The pixels around its text.
    pub fn padding(&self, world: &World) -> i32 {
        if self.has_panel { world.padding() } else { 0 }
    }

    fn size(&self, world: &World, room: i32) -> (i32, i32) {
        let (around, scale) = (2 * self.padding(world), self.scale.max(1));
        let (width, height) = world.metrics().size(&self.text, (stretched(self.width, room) - around) / scale);
        (if self.width > 0 { self.width } else { width * scale + around }, height.min(1 << 20) * scale + around)
    }
}

impl Roll {
    /// How many pixels it has risen at an age.
    pub fn risen(&self, world: &World, age: u64) -> i32 {
        (age.saturating_mul(self.speed.into()) / u64::from(world.tick_rate())).min(1 << 30) as i32
    }
}

#[doc(hidden)]
impl World {
    /// Where one of an object's widgets is on a frame.
    pub fn bounds(&self, machine: &Machine, owner: Object, widget: &Widget, frame: Bounds) -> Bounds {
        let area = self.area(machine, owner, &widget.spot, frame);
        let room = if widget.spot.anchor == Anchor::Object { frame } else { area };
        let size = match &widget.content {
            Content::Panel(Panel { size, .. }) | Content::Bar(Bar { size, .. }) => {
                (stretched(size.0, room.width), stretched(size.1, room.height))
            }
            Content::Label(label) | Content::Float(label, _) => label.size(self, room.width),
            Content::Image(figure) => {
                let part = figure.part(self, widget.age);
                (part.width * figure.scale, part.height * figure.scale)
            }
            Content::Menu(menu) => return menu.layout(self, area).panel,
            Content::Roll(_) => return area,
        };
        widget.spot.place(size, area)
    }

    /// How many pixels to the right a widget is shaken, by a hit on it or on a panel that it is in.
    pub fn widget_shake(&self, owner: Object, widget: &Widget) -> i32 {
        let own = |widget: &Widget| {
            let Hit { shake, span, .. } = widget.hit?;
            let reach = (f64::from(shake) * (1.0 - span.progress(widget.age))).round() as i32;
            let swings = widget.age.saturating_sub(span.start) * 24 / u64::from(self.tick_rate());
            Some(if swings.is_multiple_of(2) { reach } else { -reach })
        };
        let outwards = std::iter::successors(Some(widget), |inner| self.find_panel(owner, &inner.spot.inside).ok()?);
        outwards.filter_map(own).sum()
    }

    /// Where the parts of one of an object's menus are on a frame.
    pub fn menu_layout(&self, machine: &Machine, owner: Object, menu: &Menu, frame: Bounds) -> MenuLayout {
        menu.layout(self, self.area(machine, owner, &menu.spot, frame))
    }

    /// The room that a spot is in. For an object's feet, that is a point.
    pub(super) fn area(&self, machine: &Machine, owner: Object, spot: &Spot, frame: Bounds) -> Bounds {
        if spot.anchor == Anchor::Object {
            let (left, top) = self.view(machine, (frame.width as u32, frame.height as u32));
            let (x, y) = pixels(self.position(owner) - wirework_vm::Vec2::new(left.into(), top.into()));
            return Bounds::new(x, y, 0, 0);
        }
        let Ok(Some(panel)) = self.find_panel(owner, &spot.inside) else { return frame };
        let is_plain = matches!(panel.content, Content::Panel(Panel { color: Some(_), .. }));
        self.bounds(machine, owner, panel, frame).inset(if is_plain { 0 } else { self.padding() })
    }
}

fn stretched(size: i32, room: i32) -> i32 {
    if size > 0 { size } else { (room + size).max(0) }
}

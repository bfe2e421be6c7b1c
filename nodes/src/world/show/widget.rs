//! Widgets and menus.

use wirework_vm::{Color, Context, Failure, Input, Library, Next, NodeType, Text, Vec2, Waiting, node, outputs};
use wirework_world::World;
use wirework_world::show::{
    Align, Anchor, Bar, Closed, Content, Entry, Figure, HIGHLIGHTED, Label, Offer, Panel, Png, Selection, Spot, pixels,
};

use super::{WHITE, given, up_to, wait};

pub(super) fn register(library: &mut Library<World>) {
    library.add("ui.panel", panel());
    library.add("ui.label", label());
    library.add("ui.image", image());
    library.add("ui.bar", bar());
    library.add("ui.hide", hide());
    library.add("ui.menu", menu());
    let help = "Starts a flow when one of this object's menus opens, or highlights another entry. `menu` is its name.";
    library.add(HIGHLIGHTED, NodeType::event::<Highlight>(help));
    library.add("ui.flash", flash());
    library.add("ui.float_text", float_text());
    library.add("ui.roll", roll());
    library.add("ui.toast", toast());
}

outputs! {
    struct Highlight { index: i64, text: Text, menu: Text }
}

node! {
    /// Shows a box that other widgets can be `inside`. A side of 0 fills the room that it is in, and a negative one
    /// leaves that much. With a `color`, it is a plain rectangle.
    fn panel(
        cx: &mut Context<World>, name: Text, anchor: Anchor, at: Vec2, inside: Text, size: Vec2, color: Color,
    ) -> Result<(), Failure> {
        show(cx, name, spot(anchor, at, inside), Content::Panel(Panel { size: pixels(size), color: given(color) }))
    }

    /// Shows text, in place of the widget of the same name. It wraps at `width`, or else at the edge of its room.
    fn label(
        cx: &mut Context<World>,
        text: Text,
        name: Text,
        anchor: Anchor,
        at: Vec2,
        inside: Text,
        width: i64,
        align: Align,
        color: Color,
        scale: i64 = 1,
        shadow: bool = true,
        panel: bool,
    ) -> Result<(), Failure> {
        let (width, color, scale) = (length(width), given(color), zoom(scale));
        let label = Label { width, align, color, scale, has_shadow: shadow, has_panel: panel, ..Label::new(text) };
        show(cx, name, spot(anchor, at, inside), Content::Label(label))
    }

    /// Shows the PNG at a path, or a `frame` of it if `size` is a frame's. It can go round several `frames`. With no
    /// path or a negative frame, nothing shows.
    fn image(
        cx: &mut Context<World>,
        image: Png,
        name: Text,
        anchor: Anchor,
        at: Vec2,
        inside: Text,
        size: Vec2,
        frame: i64,
        frames: i64 = 1,
        fps: f64 = 4.0,
        scale: i64 = 1,
        tint: Color = WHITE,
        opacity: f64 = 1.0,
        flip: bool,
    ) -> Result<(), Failure> {
        if image.is_empty() || frame < 0 {
            let nothing = Panel { size: (1, 1), color: Some(Color::default()) };
            return show(cx, name, spot(anchor, at, inside), Content::Panel(nothing));
        }
        let ((width, height), Color([red, green, blue, alpha])) = (pixels(size), tint);
        let figure = Figure {
            image: image.0,
            size: u32::try_from(width).ok().zip(u32::try_from(height).ok()),
            frame: up_to(frame, u32::MAX),
            cycle: (up_to(frames, u32::MAX), cx.ticks(1.0 / fps)),
            scale: zoom(scale),
            tint: Color([red, green, blue, (f64::from(alpha) * opacity.clamp(0.0, 1.0)).round() as u8]),
            mirrors: flip,
        };
        show(cx, name, spot(anchor, at, inside), Content::Image(figure))
    }

    /// Shows how near `value` is to `max`. Shown again, it eases to its new value.
    fn bar(
        cx: &mut Context<World>,
        value: f64,
        max: f64 = 1.0,
        name: Text,
        anchor: Anchor,
        at: Vec2,
        inside: Text,
        size: Vec2 = Input::Vec2(48.0, 6.0),
        color: Color = Input::Color(214, 68, 78, 255),
    ) -> Result<(), Failure> {
        let part = if max > 0.0 { (value / max).clamp(0.0, 1.0) } else { 0.0 };
        let value = (part * f64::from(Bar::FULL)).ceil() as u16;
        show(cx, name, spot(anchor, at, inside), Content::Bar(Bar { size: pixels(size), color, value, shown: value }))
    }

    /// Removes one of this object's widgets and all that is inside it, or with no name, all of them.
    fn hide(cx: &mut Context<World>, name: Text) -> Result<(), Failure> {
        let owner = cx.this();
        let (world, machine) = cx.split();
        Ok(world.hide(machine, owner, &name)?)
    }

    /// Waits for the player to choose one of `items`. For each item, `right` can have a price or count, `notes` a
    /// description, `enabled` a false and `icons` a frame. With a name, the menu stays until it is hidden.
    fn menu(
        cx: &mut Context<World>,
        items: Vec<Text>,
        right: Vec<Text>,
        notes: Vec<Text>,
        enabled: Vec<bool>,
        icons: Vec<i64>,
        title: Text,
        start: i64,
        can_cancel: bool = true,
        name: Text,
        anchor: Anchor,
        at: Vec2,
        inside: Text,
        width: i64,
        rows: i64,
        columns: i64 = 1,
        panel: bool = true,
    ) -> Result<Waiting<Next<Closed, Selection>>, Failure> {
        let entry = |(index, source)| Entry {
            source,
            text: Text::default(),
            right: right.get::<usize>(index).cloned().unwrap_or_default(),
            note: notes.get(index).cloned().unwrap_or_default(),
            icon: icons.get(index).and_then(|icon| u32::try_from(*icon).ok()),
            is_enabled: enabled.get(index) != Some(&false),
            number: index as u32,
        };
        let entries: Vec<_> = items.into_iter().enumerate().map(entry).collect();
        if !can_cancel && !entries.iter().any(|entry| entry.is_enabled) {
            return Ok(Waiting::Done(Next(Some(Closed::Cancelled), Selection { index: -1, text: Text::default() })));
        }
        let [index, columns, rows] = [start, columns, rows].map(|number| up_to(number, u32::MAX) as usize);
        let (has_panel, width, spot) = (panel && inside.is_empty(), length(width), spot(anchor, at, inside));
        let offer = Offer { entries, title, index, columns, rows, width, spot, has_panel, can_cancel };
        wait(cx, |world, machine, flow| world.open_menu(machine, flow, name, offer))
    }

    /// Flashes and shakes a widget, as a hit would. It does not wait.
    fn flash(
        cx: &mut Context<World>, name: Text, color: Color = WHITE, shake: i64 = 3, seconds: f64 = 0.35,
    ) -> Result<(), Failure> {
        let (owner, ticks) = (cx.this(), cx.ticks(seconds));
        cx.host.hit(owner, &name, color, length(shake), ticks)
    }

    /// Has text rise and fade from the middle of the widget `over`, or else of the frame. It does not wait.
    fn float_text(
        cx: &mut Context<World>, text: Text, over: Text, at: Vec2, color: Color, scale: i64 = 1, seconds: f64 = 0.9,
    ) -> Result<(), Failure> {
        let (owner, ticks) = (cx.this(), cx.ticks(seconds));
        let label = Label { color: given(color), scale: zoom(scale), ..Label::new(text) };
        let (world, machine) = cx.split();
        world.float_over(machine, owner, (&over, pixels(at)), label, ticks)
    }

    /// Scrolls text up through the frame or a panel, at `speed` pixels a second, and waits until it has passed. A row
    /// that starts with `# ` is a heading. Holding `confirm` hurries it.
    fn roll(cx: &mut Context<World>, text: Text, inside: Text, speed: i64 = 20) -> Result<Waiting, Failure> {
        wait(cx, |world, machine, flow| world.roll(machine, flow, &text, inside, up_to(speed, u32::MAX).max(1)))
    }

    /// Shows a short notice at the top of the frame, over every screen. It does not wait.
    fn toast(cx: &mut Context<World>, text: Text, seconds: f64 = 2.5) -> Result<(), Failure> {
        let ticks = cx.ticks(seconds);
        cx.host.toast(&text, ticks)
    }
}

fn show(cx: &mut Context<'_, World>, name: Text, spot: Spot, content: Content) -> Result<(), Failure> {
    let owner = cx.this();
    let (world, machine) = cx.split();
    world.show_widget(machine, owner, name, spot, content)
}

fn spot(anchor: Anchor, at: Vec2, inside: Text) -> Spot {
    Spot { anchor, at: pixels(at), inside }
}

fn length(pixels: i64) -> i32 {
    pixels.clamp(-32_768, 32_768) as i32
}

fn zoom(scale: i64) -> i32 {
    scale.clamp(1, 16) as i32
}

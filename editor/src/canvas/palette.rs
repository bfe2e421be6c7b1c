//! The searchable list of nodes to add.

use egui::{
    Area, Button, Context, Frame, Id, Key, Modifiers, Order, Pos2, RichText, ScrollArea, TextEdit, Ui, WidgetType, vec2,
};
use wirework_graph::{Name, signature::Domain};

use super::offers::{self, LooseWire, Offer};
use crate::{sheet::Sheet, theme, widgets};

pub struct Palette {
    /// Where on the canvas it was opened.
    pub at: Pos2,
    pub wire: Option<LooseWire>,
    /// Whether the new node goes between the wire's pin and whatever that leads to now.
    pub is_insertion: bool,
    on_screen: Pos2,
    offers: Vec<Offer>,
    query: String,
    /// Indices into `offers`.
    matches: Vec<usize>,
    /// The index into `matches` that Enter would take.
    current: usize,
    /// Whether the list must scroll to show that one.
    follow: bool,
}

pub enum Outcome {
    Open,
    Dismissed,
    Chosen(Offer),
}

impl Palette {
    pub fn new(sheet: &Sheet<'_>, at: Pos2, on_screen: Pos2, wire: Option<LooseWire>) -> Self {
        let offers = offers::offers(sheet, wire.as_ref());
        let matches = offers::search(sheet, &offers, "");
        Self {
            at,
            wire,
            is_insertion: false,
            on_screen,
            offers,
            query: String::new(),
            matches,
            current: 0,
            follow: true,
        }
    }

    pub fn inserting(self) -> Self {
        Self { is_insertion: true, ..self }
    }

    /// Keeps only the nodes that are about a variable, port, function or state.
    pub fn about(mut self, sheet: &Sheet<'_>, domain: &Domain, name: &Name) -> Self {
        self.offers.retain(|offer| offer.is_about(sheet, domain, name));
        Self { matches: offers::search(sheet, &self.offers, ""), ..self }
    }

    pub fn only_offer(&self) -> Option<&Offer> {
        self.offers.first().filter(|_| self.offers.len() == 1)
    }

    pub fn show(&mut self, ctx: &Context, sheet: &Sheet<'_>) -> Outcome {
        let pressed = |key| ctx.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let (down, up, entered) = (pressed(Key::ArrowDown), pressed(Key::ArrowUp), pressed(Key::Enter) > 0);
        self.follow |= down + up > 0;
        self.current = (self.current + down).saturating_sub(up).min(self.matches.len().saturating_sub(1));

        let area = Area::new(Id::new(("palette", sheet.file))).order(Order::Foreground).fixed_pos(self.on_screen);
        let shown = area.show(ctx, |ui| {
            let contents = |ui: &mut Ui| {
                ui.set_width(WIDTH);
                self.search_field(ui, sheet);
                let clicked = self.list(ui, sheet);
                ui.separator();
                self.help(ui, sheet);
                clicked
            };
            Frame::popup(ui.style()).inner_margin(8).show(ui, contents).inner
        });

        let pressed_outside = ctx.input(|input| {
            input.pointer.any_pressed()
                && input.pointer.interact_pos().is_some_and(|at| !shown.response.rect.contains(at))
        });
        match self.matches.get(self.current) {
            Some(offer) if entered || shown.inner => Outcome::Chosen(self.offers[*offer].clone()),
            _ if pressed_outside || pressed(Key::Escape) > 0 => Outcome::Dismissed,
            _ => Outcome::Open,
        }
    }

    fn search_field(&mut self, ui: &mut Ui, sheet: &Sheet<'_>) {
        let hint = if self.wire.is_some() { "Search the nodes that fit this wire" } else { "Search for a node" };
        let field = TextEdit::singleline(&mut self.query).hint_text(hint).desired_width(WIDTH).char_limit(100);
        let field = ui.add(field.margin(vec2(6.0, 4.0)));
        if !field.has_focus() {
            field.request_focus();
        }
        if field.changed() {
            (self.matches, self.current, self.follow) = (offers::search(sheet, &self.offers, &self.query), 0, true);
        }
    }

    /// Says whether the current offer was clicked.
    fn list(&mut self, ui: &mut Ui, sheet: &Sheet<'_>) -> bool {
        const ROW: f32 = 22.0;
        const HEIGHT: f32 = 11.0 * ROW;
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut scroll = ScrollArea::vertical().min_scrolled_height(HEIGHT).max_height(HEIGHT).auto_shrink(false);
        if std::mem::take(&mut self.follow) {
            scroll = scroll.vertical_scroll_offset((self.current as f32 * ROW - HEIGHT / 2.0).max(0.0));
        }
        let mut clicked = false;
        scroll.show_rows(ui, ROW, self.matches.len(), |ui, rows| {
            for row in rows {
                let offer = &self.offers[self.matches[row]];
                let signature = sheet.catalog.get(&offer.is);
                let category = RichText::new(signature.map_or("", |signature| signature.category())).small();
                let label = (RichText::new("⏹").color(theme::category(signature)), offer.title.as_str());
                let button = Button::selectable(row == self.current, label).right_text(category).truncate();
                let response = ui.add(button.min_size(vec2(ui.available_width(), ROW)));
                let response =
                    widgets::named(response, WidgetType::Button, || format!("{} ({})", offer.title, offer.is));
                if response.clicked()
                    || response.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO)
                {
                    (self.current, clicked) = (row, response.clicked());
                }
            }
        });
        clicked
    }

    fn help(&self, ui: &mut Ui, sheet: &Sheet<'_>) {
        let signature = self.matches.get(self.current).and_then(|offer| sheet.catalog.get(&self.offers[*offer].is));
        let help = signature.map_or("No node matches.", |signature| &signature.help);
        // A fixed height, or a palette at the screen's edge would jump as the help changed.
        let scroll = ScrollArea::vertical().id_salt("help").min_scrolled_height(48.0).max_height(48.0);
        scroll.auto_shrink(false).show(ui, |ui| ui.label(widgets::prose(help, theme::weak())));
    }
}

const WIDTH: f32 = 290.0;

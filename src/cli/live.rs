//! A game that a person plays in its own window.

use wirework_game::window::Playable;
use wirework_game::{Playthrough, Project, Speaker};
use wirework_render::Image;

pub(super) struct Live {
    /// As last read, which is not what runs if it has errors.
    pub project: Project,
    pub playthrough: Playthrough,
    pub speaker: Option<Speaker>,
}

impl Playable for Live {
    fn size(&self) -> (u32, u32) {
        self.project.documents().project.screen()
    }

    fn tick_rate(&self) -> u32 {
        self.project.documents().project.tick_rate()
    }

    fn key(&mut self, name: &str, down: bool) {
        self.playthrough.key(name, down);
    }

    fn point(&mut self, pointer: (i32, i32)) {
        self.playthrough.point(pointer);
    }

    fn tick(&mut self) {
        self.playthrough.tick();
        self.speaker.iter_mut().for_each(|speaker| self.playthrough.sound(speaker));
    }

    fn draw(&mut self, frame: &mut Image) {
        self.playthrough.game.draw(frame);
    }

    fn finished(&self) -> bool {
        self.playthrough.is_over()
    }
}

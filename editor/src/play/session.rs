//! The debugger's game, in the form that a window's controls drive.

use wirework_game::{Control, Speaker, window::Playable};
use wirework_harness::{
    Tape,
    debug::{Debugger, Launch, Step},
};
use wirework_render::Image;
use wirework_vm::Object;

pub struct Session {
    pub debugger: Debugger,
    /// Its input, for keeping as a test, unless a test plays it.
    pub tape: Option<Tape>,
    speaker: Speaker,
    /// What the next tick is in place of playing on.
    pub(super) step: Option<(Step, Object)>,
}

impl Session {
    pub(super) fn new(debugger: Debugger, launch: &Launch) -> Self {
        Self { debugger, tape: Tape::new(launch), speaker: Speaker::default(), step: None }
    }

    /// Forgets what came after the present moment.
    pub(super) fn take_over(&mut self) {
        self.debugger.take_over();
        if let Some(tape) = &mut self.tape {
            tape.cut(self.debugger.span().1);
        }
    }

    /// The game hears of input at the end of its history.
    fn note(&mut self, control: Control) {
        if let Some(tape) = &mut self.tape {
            tape.add(self.debugger.span().1, control);
        }
    }
}

impl Playable for Session {
    fn size(&self) -> (u32, u32) {
        self.debugger.game().vm.schema().project.screen()
    }

    fn tick_rate(&self) -> u32 {
        self.debugger.game().vm.schema().project.tick_rate()
    }

    fn key(&mut self, name: &str, down: bool) {
        self.debugger.key(name, down);
        self.note(Control::Key(name.into(), down));
    }

    fn point(&mut self, pointer: (i32, i32)) {
        self.debugger.point(pointer);
        self.note(Control::Pointer(pointer.0, pointer.1));
    }

    fn tick(&mut self) {
        match self.step.take() {
            Some((step, object)) => self.debugger.step(step, object),
            None => self.debugger.run(),
        }
        self.debugger.listen(|game| self.speaker.follow(game));
    }

    fn draw(&mut self, frame: &mut Image) {
        self.debugger.draw(frame);
    }

    fn finished(&self) -> bool {
        self.debugger.is_over()
    }
}

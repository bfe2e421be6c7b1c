//! The steps about what a player sees and hears.

use std::path::PathBuf;

use wirework_game::{encode_png, write_atomically};
use wirework_graph::document::is_sound;
use wirework_graph::{Code, Diagnostic, Name, Place};

use crate::expect::listed;
use crate::failure::{Outcome, failure};
use crate::play::Player;

impl Player {
    pub fn said(&mut self, part: &str) -> Outcome {
        let said = &mut self.session.said;
        let Some(at) = said.iter().position(|line| line.contains(part)) else {
            let newest = said.iter().skip(said.len().saturating_sub(10)).map(|line| format!("said: {line:?}"));
            let found = listed(newest, "nothing more was said");
            return Err(failure(format!("expected a line with {part:?}"), found));
        };
        said.drain(..=at);
        Ok(())
    }

    pub fn not_said(&self, part: &str) -> Outcome {
        match self.session.said.iter().find(|line| line.contains(part)) {
            Some(line) => Err(failure(format!("expected no line with {part:?}"), [format!("said: {line:?}")])),
            None => Ok(()),
        }
    }

    pub fn shown(&self, part: &str, is_wanted: bool) -> Outcome {
        let game = &self.session.game;
        let texts = game.world.shown_texts(&game.vm);
        if texts.iter().any(|text| text.contains(part)) == is_wanted {
            return Ok(());
        }
        let expected = format!("expected {} text on screen with {part:?}", if is_wanted { "a" } else { "no" });
        Err(failure(expected, texts.is_empty().then(|| "there is none at all".into())))
    }

    pub fn heard(&mut self, sound: &Name, is_wanted: bool) -> Outcome {
        self.known_sound(sound)?;
        let heard = &mut self.session.heard;
        match (heard.remove(sound), is_wanted) {
            (true, true) | (false, false) => Ok(()),
            (true, false) => Err(failure(format!("expected `{sound}` not to play"), ["it did".into()])),
            (false, true) => {
                let others = heard.iter().map(|other| format!("heard: `{other}`"));
                Err(failure(format!("expected `{sound}` to play"), listed(others, "nothing more was heard")))
            }
        }
    }

    pub fn music(&self, track: &Name) -> Outcome {
        let playing = self.session.game.world.music().map_or("", |music| &music.track);
        if *track == *playing {
            return Ok(());
        } else if !track.is_empty() {
            self.known_sound(track)?;
        }
        let named = |track: &str| if track.is_empty() { "no music".into() } else { format!("the music `{track}`") };
        Err(failure(format!("expected {}", named(track)), [format!("found {}", named(playing))]))
    }

    /// Gives the file, if there is a folder for it.
    pub fn screenshot(&mut self, name: &str) -> Outcome<Option<PathBuf>> {
        check_name("screenshot", name)?;
        let frame = self.session.game.screenshot();
        let Some(folder) = &self.screenshots else { return Ok(None) };
        let path = folder.join(format!("{name}.png"));
        match encode_png(&frame).and_then(|bytes| write_atomically(&path, &bytes)) {
            Ok(()) => Ok(Some(path)),
            Err(error) => Err(failure(format!("{} cannot be written: {error}", path.display()), [])),
        }
    }

    /// What the player could see when the case with this title failed.
    pub fn describe_screen(&mut self, title: &str) -> Vec<String> {
        let (vm, world, mut lines) = (&self.session.game.vm, &self.session.game.world, Vec::new());
        let texts = world.shown_texts(vm);
        lines.extend(
            (!texts.is_empty())
                .then(|| format!("on screen: {:?}", texts.iter().map(|text| &**text).collect::<Vec<_>>())),
        );
        let screens: Vec<_> = vm.screens().iter().map(|screen| format!("`{}`", vm.name(screen.object))).collect();
        lines.extend((!screens.is_empty()).then(|| format!("open screens: {}", screens.join(", "))));
        if let Some(level) = vm.level().filter(|_| vm.exists(vm.player())) {
            let (level, feet) = (vm.schema().levels.name(level), world.position(vm.player()));
            lines.push(format!("the player was at ({:.1}, {:.1}) in `{level}`", feet.x, feet.y));
        }
        lines.extend(self.session.game.has_quit().then(|| "the game had quit".into()));
        if self.screenshots.is_some() {
            let words: Vec<_> = title.split(|letter| !is_plain(letter)).filter(|word| !word.is_empty()).collect();
            let saved = self.screenshot(&format!("failed-{}", words.join("-"))).ok().flatten();
            lines.extend(saved.map(|path| format!("its last frame is {}", path.display())));
        }
        lines
    }

    /// A mistyped path must not pass for silence.
    fn known_sound(&self, sound: &str) -> Outcome {
        let files = &self.session.game.vm.schema().files;
        if is_sound(sound) && files.exact(sound).is_some() {
            return Ok(());
        }
        let sounds = files.iter().map(|(_, name, ())| name.as_str()).filter(|name| is_sound(name));
        let unknown = Diagnostic::new(Code::UnknownName, Place::default(), format!("there is no sound `{sound}`"));
        Err(unknown.suggesting(sound, sounds).into())
    }
}

/// It becomes a file's name, and must not lead out of its folder.
pub(crate) fn check_name(of: &str, name: &str) -> Outcome {
    if name.is_empty() || !name.chars().all(is_plain) {
        return Err(failure(format!("a {of}'s name has only letters, digits, `-` and `_`, unlike {name:?}"), []));
    }
    Ok(())
}

fn is_plain(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '-' | '_')
}

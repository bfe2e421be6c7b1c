//! The language that text is shown in.

use wirework_vm::{Failure, Library, Text, node};
use wirework_world::World;

pub(super) fn register(library: &mut Library<World>) {
    library.add("text.language", language());
    library.add("text.languages", languages());
    library.add("text.set_language", set_language());
    library.add("text.translate", translate());
}

node! {
    /// The language that the game is in.
    fn language(cx: &Context<World>) -> Text {
        cx.host.language().into()
    }

    /// The languages of the project's table of translations, starting with the one that it is written in.
    fn languages(cx: &Context<World>) -> Vec<Text> {
        cx.host.setting().style().translations.languages().iter().map(|name| name.as_str().into()).collect()
    }

    /// Shows text in another language from now on. Saves keep it.
    fn set_language(cx: &mut Context<World>, language: Text) -> Result<(), Failure> {
        cx.host.set_language(&language)
    }

    /// Text in the game's language. Whatever is shown is translated anyway, so this is for text that is cut or joined.
    fn translate(cx: &Context<World>, text: Text) -> Text {
        cx.host.translated(&text)
    }
}

//! Translations, and `wirework texts`.

use super::*;

const TABLE: &str = "en,fr,de\nHello,Bonjour,\n{n} of {item},{item} × {n},\nkey,clé,Schlüssel\n";

fn translated(flows: &[&[&str]], table: &str) -> Folder {
    let folder = stage(flows).ui(r#"translations: "texts.csv""#);
    folder.write("texts.csv", table);
    folder
}

fn table_of(folder: &Folder) -> String {
    fs::read_to_string(folder.path("texts.csv")).unwrap().strip_prefix('\u{feff}').unwrap().into()
}

#[test]
fn labels_change_with_the_language_and_placeholders_are_translated_in_turn() {
    let flows: [&[&str]; 3] = [
        &["event.start", "ui.label name='a text='Hello", "ui.label name='b text='3~of~key", "log {languages()}"],
        &[
            "on ping",
            "text.set_language language='fr",
            "log {language()} {translate('key')}",
            "dialogue.say text='Hello speaker='key",
        ],
        &["on pong", "text.set_language language='de", "text.set_language language='fra"],
    ];
    let mut game = translated(&flows, TABLE).game();
    assert_eq!(shown(&game), ["Hello", "3 of key"]);
    assert_eq!(after(&mut game, "ping", 2), [r#"0 ["en", "fr", "de"]"#, "1 fr clé"]);
    assert_eq!(shown(&game), ["Bonjour", "clé × 3", "clé", "Bonjour"]);
    assert_eq!(after(&mut game, "pong", 2), ["3 fault: the project has no language `fra` (did you mean `fr`?)"]);
    assert_eq!(shown(&game)[..2], ["Hello", "3 of Schlüssel"]);
}

#[test]
fn the_project_or_the_command_line_chooses_the_first_language() {
    let folder = translated(&[&["event.start", "log {translate('key')}"]], TABLE).ui(r#"language: "de""#);
    assert_eq!(folder.command("run --ticks 0").out, "0 Schlüssel\n");
    assert_eq!(folder.command("run --ticks 0 --language fr").out, "0 clé\n");
    folder.command("run --language it").failed_with(&["there is no language `it`", "`en`, `fr`, `de`"]);
}

#[test]
fn a_spreadsheets_file_is_read() {
    let table = "\u{feff}en;#note;fr;\r\n\"a\r\nb\";two rows;\"x; \"\"y\"\"\";\r\n;;;\r\n";
    let folder = translated(&[&["event.start", "ui.label text='a\nb"]], table).ui(r#"language: "fr""#);
    assert_eq!(shown(&folder.game()), [r#"x; "y""#]);
}

#[test]
fn check_reports_what_is_wrong_in_a_table_by_line() {
    for (table, status, line, cause) in [
        ("", 1, 1, "the first row must name the languages"),
        ("en,fr,fr", 1, 1, "two columns are called `fr`"),
        ("en,,fr", 1, 1, "column 2 must be named after a language"),
        ("en,fr\na,b\nHi, you,Salut", 1, 3, "`Salut` is in a column with no name"),
        ("en,fr\na,b\na,c", 0, 3, "line 2 has this text already"),
        ("en,fr\n{n} left,{m} restent", 0, 2, "its source has no `{m}`"),
        ("en,ja\nYes,はい", 0, 2, "the font has no `は`, which `ja` needs"),
    ] {
        let ran = translated(&[], table).command("check");
        assert!(
            ran.status == status && ran.errors.contains(&format!("texts.csv:{line}:1")) && ran.errors.contains(cause),
            "{ran:?}"
        );
    }
}

#[test]
fn texts_finds_what_a_player_may_read_and_no_ids() {
    let lines = [
        "event.start",
        "a: dialogue.choice text='Hi,~{name()}{if~true~then~'sir'~else~''} speaker='ann portrait='sheet.png option1='ok 1>",
        "b: ui.menu items=['buy',upper('id')] name='Main~menu chosen>",
        "c: ui.label text='{1}/{2}",
        "log Not for players",
    ];
    let folder = stage(&[&lines]).ui(r#"translations: "texts.csv""#);
    let declared = r#"items: {"key": (name: "Iron key")}, structs: {"Foe": {"name": Text}}, tables: {"foes": (row: "Foe", file: "foes.csv")},
        globals: {"motto": (type: Text, value: Text("Be {brave}")), "mode": (type: Text, value: Text("hard_mode"))},
        allow: ["unused-variable"], start:"#;
    folder.edit("project.ron", "start:", declared);
    folder.write("foes.csv", "id,name\nbat,Cave bat\n");
    let ran = folder.command("texts --add fr");
    assert_eq!(
        (ran.status, &*ran.errors),
        (0, "texts.csv: 8 texts, and 0 rows that are not in the project\nfr: 0 of 8\n")
    );
    let wanted = "en,fr,#where
Iron key,,project.ron
Be {{brave}},,project.ron
ok,,hero.graph.ron: a
ann,,hero.graph.ron: a
\"Hi, {name()}{if true then 'sir' else ''}\",,hero.graph.ron: a
sir,,hero.graph.ron: a
buy,,hero.graph.ron: b
Cave bat,,foes.csv
";
    assert_eq!(table_of(&folder), wanted);
    let said = folder.command("check").errors;
    assert!(said.contains("warning[missing-translation]") && said.ends_with("0 errors, 1 warning\n"), "{said}");
}

#[test]
fn texts_keeps_every_translation_and_note() {
    let table = "en;fr;#note\nGone;Parti;\nForgotten;;\nHello;Bonjour;warmly\n";
    let folder = translated(&[&["event.start", "a: ui.toast text='Hello", "b: ui.toast text='New"]], table);
    let ran = folder.command("texts --add de");
    assert!(ran.errors.ends_with("fr: 1 of 2\nde: 0 of 2\n"), "{ran:?}");
    let wanted =
        "en;fr;de;#where;#note\nHello;Bonjour;;hero.graph.ron: a;warmly\nNew;;;hero.graph.ron: b;\nGone;Parti;;;\n";
    assert_eq!(table_of(&folder), wanted);
    assert_eq!((folder.command("texts --add fr").status, table_of(&folder)), (0, wanted.into()));
}

#[test]
fn texts_leaves_the_table_alone_if_it_cannot_read_everything() {
    stage(&[]).command("texts").failed_with(&["project.ron", "names no table of translations", "texts.csv"]);
    let folder = translated(&[], "en,en\na,b\n");
    folder.command("texts").failed_with(&["texts.csv:1:1", "two columns"]);
    folder.write("texts.csv", TABLE);
    folder.command("texts --add #x").failed_with(&["`#x` cannot name a language"]);
    folder.write("hero.graph.ron", "Graph(");
    folder.command("texts").failed_with(&["hero.graph.ron"]);
    assert_eq!(fs::read_to_string(folder.path("texts.csv")).unwrap(), TABLE);
}

#[test]
fn check_says_how_a_missing_table_is_made() {
    stage(&[]).ui(r#"translations: "texts.csv""#).command("check").failed_with(&["no such file", "`wirework texts`"]);
}

//! CSV tables.

use super::*;

const CLEAN: &str = "id,name,price,weight,max_hp,rare,element\n\
    sword,\"Épée, long\",1200,2.5,3,true,fire\n\
    rope,Rope €,3,0.125,-2,false,water\n";
const ROWS: &str = "0 sword Épée, long 1200 2.5 3 true fire\n0 rope Rope € 3 0.125 -2 false water\n";

fn run_with(table: impl AsRef<[u8]>) -> Ran {
    let folder = Folder::with_graph(
        r#"enums: {"Element": ["fire", "water"]},
           structs: {"Item": {"name": Text, "price": Int, "weight": Float, "max_hp": Int, "rare": Bool, "element": Enum("Element")}},
           tables: {"items": (row: "Item", file: "items.csv")}"#,
        "",
        r#"start event.start > each
           each flow.for_entries map=`table.items` body> say
           say debug.log text="{id} {it.name} {it.price} {it.weight} {it.max_hp} {it.rare} {it.element}" +id=<each.key +it=<each.value"#,
    );
    folder.write("items.csv", table);
    folder.command("run --ticks 0")
}

#[test]
fn a_table_reads_alike_however_it_was_saved() {
    let european = "ID;Name;Price;Weight;Max HP;Rare;Element\r\n\
        sword;Épée, long;1.200;2,5;3;TRUE;Fire\r\nrope;Rope €;3,00;0,125;\u{2212}2;FALSE;WATER\r\n";
    let legacy = |letter| if letter == '€' { 0x80 } else { u8::try_from(letter).unwrap_or(b'-') };
    let variants: [Vec<u8>; 13] = [
        CLEAN.into(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into(),
        CLEAN.replace('\n', "\r").into(),
        utf16(&european.replace(';', "\t"), u16::to_le_bytes),
        utf16(CLEAN, u16::to_be_bytes),
        european.into(),
        european.chars().map(legacy).collect(),
        format!("sep=;\r\nItems, by price;;;;;;\r\n;;;;;;\r\n{european};;;;;;\r\n").into(),
        format!("Items, by price\nAutumn\n\n{european}").into(),
        format!("The shop\n\n{}", CLEAN.replace('\n', "\n,,,\n\n")).into(),
        CLEAN.replace("1200", "\"1,200\"").replace("true", "yes").replace("false", "0").into(),
        CLEAN.replace("1200", "1\u{a0}200").replace("2.5", " 25E-1 ").replace("0.125", ".125").trim_end().into(),
        CLEAN.replacen("id", "", 1).replace('\n', ",,\n").into(),
    ];
    for table in variants {
        let ran = run_with(&table);
        assert_eq!((&*ran.out, &*ran.errors), (ROWS, ""), "{}", String::from_utf8_lossy(&table));
    }
}

#[test]
fn a_table_that_could_be_misread_is_refused_at_its_line() {
    let cases: [(&[u8], &[&str]); 12] = [
        (b"\r\n", &["items.csv", "is empty"]),
        (b"price,key\n2,a", &["items.csv:1", "the keys go in the first column"]),
        (b"id;price\na;1.200", &["items.csv:2", "`1.200` may have a fraction", "`1200`"]),
        (b"id;weight\r\n\r\na;1,200", &["items.csv:3", "`1,200` may have a fraction"]),
        (b"id;weight\na;1,5\nb;2.5\nc;1,250", &["items.csv:4", "may have a fraction"]),
        (b"id,price\na,2.5", &["`2.5` cannot be read as Int"]),
        (b"id,weight\na,12%", &["`12%` cannot be read as Float"]),
        (b"id,weight\na,2,5", &["`5` is in a column with no name"]),
        (b"id,prize\na,2", &["items.csv:1", "`prize`", "`price`"]),
        (b"id,price\na,2\na,3", &["items.csv:3", "used twice"]),
        (b"id,price\n<<<<<<< ours\na,2\n=======\na,3\n>>>>>>> theirs\n", &["items.csv:2", "git conflict"]),
        (b"id,name\na,caf\xc3\xa9\nb,caf\xe9", &["items.csv:3", "not UTF-8"]),
    ];
    for (table, wanted) in cases {
        run_with(table).failed_with(wanted);
    }
}

#[test]
fn translations_keep_their_title_and_no_text_becomes_a_formula() {
    let nodes = r#"start event.start > a
                   a debug.log text="{text.translate('=Sum up')} / {text.translate('Good day')}""#;
    let folder = Folder::with_graph(r#"ui: (translations: "texts.csv")"#, "", nodes);
    folder.write("texts.csv", b"Our texts\r\nen;fr\r\nGood day;Bonne journ\xe9e\r\n'=Sum up;'+ ou -\r\n");
    for _ in 0..2 {
        assert_eq!(folder.command("run --ticks 0 --language fr").out, "0 + ou - / Bonne journée\n");
        assert_eq!(folder.command("texts").status, 0);
    }
    let written = fs::read_to_string(folder.path("texts.csv")).unwrap();
    assert!(written.starts_with("\u{feff}Our texts;;\nen;fr;") && written.contains("\n'=Sum up;'+ ou -;"), "{written}");
}

//! Numbers as spreadsheets write them: with a decimal point or a decimal comma, and maybe with their digits grouped.

/// What stands before a number's fraction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Point,
    Comma,
}

pub(super) enum Unreadable {
    Malformed,
    /// It is one number with a decimal point, and another with a decimal comma.
    Ambiguous,
}

impl Mark {
    /// The mark that these cells show their table to use, unless none does or they disagree.
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut marks = cells.filter_map(|cell| match [Self::Point, Self::Comma].map(|mark| mark.read(cell)) {
            [Some(_), None] => Some(Self::Point),
            [None, Some(_)] => Some(Self::Comma),
            _ => None,
        });
        marks.next().filter(|first| marks.all(|mark| mark == *first))
    }

    /// The number as Rust writes it, if it is well formed with this mark.
    fn read(self, cell: &str) -> Option<String> {
        let (mark, other) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let cell = cell.replace('−', "-");
        let (number, exponent) = cell.split_at(cell.find(['e', 'E']).unwrap_or(cell.len()));
        let (sign, number) = number.split_at(usize::from(number.starts_with(['-', '+'])));
        let (whole, fraction) = number.split_once(mark).unwrap_or((number, ""));
        let groups: Vec<_> = whole.split([other, ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
        let is_grouped_well = match &groups[..] {
            [first, rest @ ..] if !rest.is_empty() => {
                (1..=3).contains(&first.len()) && !first.starts_with('0') && rest.iter().all(|group| group.len() == 3)
            }
            _ => true,
        };
        let are_digits = groups.iter().chain([&fraction]).all(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
        let fraction = fraction.trim_end_matches('0');
        let point = if fraction.is_empty() { "" } else { "." };
        let whole = if whole.is_empty() && number.len() > 1 { "0".into() } else { groups.concat() };
        let plain = format!("{sign}{whole}{point}{fraction}{exponent}");
        (is_grouped_well && are_digits && plain.parse::<f64>().is_ok()).then_some(plain)
    }
}

/// A cell's number as Rust writes it. `usual` is its table's mark, if that is known.
pub(super) fn plain(cell: &str, usual: Option<Mark>) -> Result<String, Unreadable> {
    match ([Mark::Point, Mark::Comma].map(|mark| mark.read(cell)), usual) {
        ([Some(point), Some(comma)], None) if point != comma => Err(Unreadable::Ambiguous),
        ([_, Some(number)], Some(Mark::Comma)) | ([Some(number), _] | [None, Some(number)], _) => Ok(number),
        ([None, None], _) => Err(Unreadable::Malformed),
    }
}

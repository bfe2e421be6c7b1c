//! Parses expressions by precedence climbing.

use super::{
    Form, MAX_DEPTH, Operator, Syntax, SyntaxError,
    lex::{Token, token},
};

/// Parses a whole expression.
pub fn parse(text: &str) -> Parsed {
    let mut parser = Parser::new(text, 0)?;
    let syntax = parser.expression(0)?;
    if parser.token == Token::End { Ok(syntax) } else { Err(parser.expected("an operator or the end")) }
}

/// Parses text with expressions in braces, and `{{` and `}}` for braces themselves.
pub fn parse_text(text: &str) -> Parsed {
    let (mut parts, mut plain, mut plain_start, mut at) = (Vec::new(), String::new(), 0, 0);
    while let Some(letter) = text[at..].chars().next() {
        if text[at..].starts_with("{{") || text[at..].starts_with("}}") {
            plain.push(letter);
            at += 2;
        } else if letter == '{' {
            if !plain.is_empty() {
                parts.push(syntax(Form::Text(std::mem::take(&mut plain)), plain_start, at)?);
            }
            let mut parser = Parser::new(text, at + 1)?;
            parts.push(parser.expression(0)?);
            if parser.token != Token::Symbol("}") {
                return Err(parser.expected("`}` (write `{{` for a plain brace)"));
            }
            (at, plain_start) = (parser.end, parser.end);
        } else if letter == '}' {
            return Err(SyntaxError::new(at, "this `}` closes nothing; write `}}` for a plain brace"));
        } else {
            plain.push(letter);
            at += letter.len_utf8();
        }
    }
    if parts.is_empty() {
        return syntax(Form::Text(plain), 0, at);
    }
    if !plain.is_empty() {
        parts.push(syntax(Form::Text(plain), plain_start, at)?);
    }
    syntax(Form::Format(parts), 0, at)
}

type Parsed<T = Syntax> = Result<T, SyntaxError>;

const NOT: u8 = 3;
const COMPARE: u8 = 4;
const NEGATE: u8 = 7;
const BINARY: [(&str, u8, &str); 13] = [
    ("or", 1, "logic.or"),
    ("and", 2, "logic.and"),
    ("==", COMPARE, "compare.equal"),
    ("!=", COMPARE, "compare.not_equal"),
    ("<", COMPARE, "compare.less"),
    ("<=", COMPARE, "compare.at_most"),
    (">", COMPARE, "compare.greater"),
    (">=", COMPARE, "compare.at_least"),
    ("+", 5, "math.add"),
    ("-", 5, "math.subtract"),
    ("*", 6, "math.multiply"),
    ("/", 6, "math.divide"),
    ("%", 6, "math.remainder"),
];

fn too_deep(at: usize) -> SyntaxError {
    SyntaxError::new(at, format!("this nests more than {MAX_DEPTH} deep; split it into several nodes"))
}

fn syntax(form: Form, start: usize, end: usize) -> Parsed {
    let depth = 1 + form.each_child().map(|child| child.depth).max().unwrap_or(0);
    if depth > MAX_DEPTH { Err(too_deep(start)) } else { Ok(Syntax { form, span: start..end, depth }) }
}

struct Parser<'a> {
    text: &'a str,
    token: Token<'a>,
    start: usize,
    end: usize,
    /// Where the token before this one ended.
    consumed: usize,
    nesting: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, from: usize) -> Parsed<Self> {
        let (token, start, end) = token(text, from)?;
        Ok(Self { text, token, start, end, consumed: from, nesting: 0 })
    }

    fn advance(&mut self) -> Parsed<()> {
        self.consumed = self.end;
        (self.token, self.start, self.end) = token(self.text, self.end)?;
        Ok(())
    }

    #[inline(always)]
    fn eat(&mut self, symbol: &'static str) -> Parsed<bool> {
        let found = matches!(self.token, Token::Symbol(own) if own == symbol);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    fn expect(&mut self, symbol: &'static str) -> Parsed<()> {
        if self.eat(symbol)? { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    fn expected(&self, wanted: &str) -> SyntaxError {
        let found = match self.token {
            Token::End => "the end".into(),
            _ => format!("`{}`", &self.text[self.start..self.end]),
        };
        SyntaxError::new(self.start, format!("expected {wanted}, found {found}"))
    }

    /// An expression whose operators all bind more tightly than `floor`.
    fn expression(&mut self, floor: u8) -> Parsed {
        self.nesting += 1;
        if self.nesting > MAX_DEPTH {
            return Err(too_deep(self.start));
        }
        let start = self.start;
        let mut left = self.operand()?;
        let mut last = 0;
        while let Token::Symbol(found) = self.token
            && let Some(&(symbol, level, node)) =
                BINARY.iter().find(|(symbol, level, _)| *level > floor && found == *symbol)
        {
            if (last, level) == (COMPARE, COMPARE) {
                return Err(SyntaxError::new(self.start, "comparisons do not chain; join them with `and`"));
            }
            self.advance()?;
            let operands = vec![left, self.expression(level)?];
            left = syntax(Form::Operator(Operator { symbol, node }, operands), start, self.consumed)?;
            last = level;
        }
        self.nesting -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Parsed {
        let start = self.start;
        let form = if self.eat("not")? {
            Form::Operator(Operator { symbol: "not", node: "logic.not" }, vec![self.expression(NOT)?])
        } else if self.eat("-")? {
            match self.token {
                Token::Int(size) if size <= i64::MIN.unsigned_abs() => {
                    self.advance()?;
                    Form::Int(size.cast_signed().wrapping_neg())
                }
                _ => Form::Operator(Operator { symbol: "-", node: "math.negate" }, vec![self.expression(NEGATE)?]),
            }
        } else if self.eat("if")? {
            let condition = self.expression(0)?;
            self.expect("then")?;
            let then = self.expression(0)?;
            self.expect("else")?;
            Form::If(Box::new([condition, then, self.expression(0)?]))
        } else {
            let atom = self.atom()?;
            return self.suffixes(atom, start);
        };
        syntax(form, start, self.consumed)
    }

    fn atom(&mut self) -> Parsed {
        let start = self.start;
        if self.eat("(")? {
            let inner = self.expression(0)?;
            return self.expect(")").map(|()| inner);
        }
        if self.eat("[")? {
            let items = self.separated("]", |parser| parser.expression(0))?;
            return syntax(Form::List(items), start, self.consumed);
        }
        let form = match &self.token {
            Token::Int(size) => Form::Int(
                i64::try_from(*size).map_err(|_| SyntaxError::new(start, format!("{size} is too large for an Int")))?,
            ),
            Token::Float(number) => Form::Float(*number),
            Token::Text(text) => Form::Text(text.clone()),
            Token::Name(name) => Form::Name((*name).into()),
            Token::Symbol("true") => Form::Bool(true),
            Token::Symbol("false") => Form::Bool(false),
            Token::Symbol("self") => Form::This,
            Token::Symbol("none") => Form::None,
            _ => return Err(self.expected("a value")),
        };
        self.advance()?;
        syntax(form, start, self.consumed)
    }

    fn suffixes(&mut self, mut base: Syntax, start: usize) -> Parsed {
        loop {
            let form = if self.eat(".")? {
                // A keyword can follow a dot, as in `logic.and(a, b)`.
                let name = &self.text[self.start..self.end];
                if !matches!(self.token, Token::Name(_)) && !name.starts_with(char::is_alphabetic) {
                    return Err(self.expected("a name"));
                }
                self.advance()?;
                Form::Field(Box::new(base), name.into())
            } else if self.eat("[")? {
                let index = self.expression(0)?;
                self.expect("]")?;
                Form::Index(Box::new(base), Box::new(index))
            } else if self.token == Token::Symbol("(")
                && let Some(name) = base.path()
            {
                self.advance()?;
                Form::Call(name, self.separated(")", Self::argument)?)
            } else {
                return Ok(base);
            };
            base = syntax(form, start, self.consumed)?;
        }
    }

    fn argument(&mut self) -> Parsed<(Option<String>, Syntax)> {
        let first = self.expression(0)?;
        match &first.form {
            Form::Name(label) if self.eat(":")? => Ok((Some(label.clone()), self.expression(0)?)),
            _ => Ok((None, first)),
        }
    }

    fn separated<T>(&mut self, close: &'static str, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close)? {
            items.push(item(self)?);
            if !self.eat(",")? && self.token != Token::Symbol(close) {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bracketed(syntax: &Syntax) -> String {
        let inner: Vec<_> = syntax.children().into_iter().map(bracketed).collect();
        match &syntax.form {
            Form::Name(name) => name.clone(),
            Form::Operator(operator, _) => format!("({} {})", operator.symbol, inner.join(" ")),
            Form::Field(_, name) => format!("(.{name} {})", inner[0]),
            Form::Call(name, _) => format!("({name} {})", inner.join(" ")),
            Form::If(_) | Form::Index(..) | Form::List(_) | Form::Format(_) => format!("[{}]", inner.join(" ")),
            literal => format!("{literal:?}"),
        }
    }

    #[test]
    fn operators_bind_as_usual() {
        for (text, wanted) in [
            ("a + b * c - d", "(- (+ a (* b c)) d)"),
            ("not a == b and c or d", "(or (and (not (== a b)) c) d)"),
            ("-a.x * 2.5e1", "(* (- (.x a)) Float(25.0))"),
            ("if a then b else c + d", "[a b (+ c d)]"),
            ("math.min(a[i], b: 1_000)", "(math.min [a i] Int(1000))"),
            ("-9223372036854775808", "Int(-9223372036854775808)"),
            ("größe % 体力", "(% größe 体力)"),
        ] {
            assert_eq!(bracketed(&parse(text).unwrap()), wanted);
        }
    }

    #[test]
    fn text_interpolates() {
        assert_eq!(
            bracketed(&parse_text("{{{a}}} {'}'}!").unwrap()),
            r#"[Text("{") a Text("} ") Text("}") Text("!")]"#
        );
    }

    #[test]
    fn errors_name_the_place_and_the_cause() {
        for (text, at, cause) in [
            ("a +", 3, "expected a value, found the end"),
            ("a && b", 2, "write `and`"),
            ("a < b < c", 6, "do not chain"),
            ("f(a b)", 4, "expected `,` or `)`"),
            ("'open", 0, "no closing"),
            ("9223372036854775808", 0, "too large"),
        ] {
            let error = parse(text).unwrap_err();
            assert!(error.at == at && error.message.contains(cause), "{text}: {error:?}");
        }
    }

    #[test]
    fn depth_is_limited_however_it_is_reached() {
        assert!(parse(&vec!["a"; MAX_DEPTH].join("+")).is_ok());
        for text in [vec!["a"; MAX_DEPTH + 1].join("+"), "(".repeat(100_000), "-".repeat(100_000), "a.".repeat(100_000)]
        {
            assert!(parse(&text).unwrap_err().message.contains("nests"));
        }
    }
}

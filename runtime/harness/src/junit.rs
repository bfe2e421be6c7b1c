//! Results as JUnit's XML, which CI services show.

use std::time::Duration;

use quick_xml::escape::escape;
use wirework_game::Project;
use wirework_graph::document::{Document, Tests};
use wirework_graph::text::{Colour, harmless};
use wirework_graph::{Diagnostic, Place};

use crate::{Case, Verdict, suite::lines};

/// A `testsuite` for each file of cases, and one with an `error` for each file that has kept cases from running.
pub fn junit(project: &Project, results: &[(Case, Verdict)], errors: &[Diagnostic]) -> String {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml += &format!("<testsuites name=\"wirework\" {}>\n", counts(results, errors.len()));
    for of_file in results.chunk_by(|(a, _), (b, _)| a.file == b.file) {
        let file = &of_file[0].0.file;
        xml += &format!("  <testsuite name=\"{}\" {}>\n", plain(stem(file)), counts(of_file, 0));
        let places = of_file.iter().map(|(case, _)| Place::file(file.clone()).at("cases").at(&case.name));
        for ((case, verdict), line) in
            of_file.iter().zip(lines(&project.source().text(file).unwrap_or_default(), places))
        {
            let head = head(project, file, &case.name, line, verdict.time);
            xml += &match &verdict.failure {
                None => format!("{head}/>\n"),
                Some(failure) => failed(&head, "failure", &failure.diagnostic, &failure.report(project, Colour::Off)),
            };
        }
        xml += "  </testsuite>\n";
    }
    for of_file in errors.chunk_by(|a, b| a.place.file == b.place.file) {
        let file = &of_file[0].place.file;
        xml += &format!("  <testsuite name=\"{}\" {}>\n", plain(file), counts(&[], of_file.len()));
        for error in of_file {
            let line = error.place.position.map_or(1, |position| position.line);
            let head = head(project, file, &error.place.to_string(), line, Duration::ZERO);
            xml += &failed(&head, "error", error, &project.report(std::slice::from_ref(error), Colour::Off));
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

fn counts(results: &[(Case, Verdict)], errors: usize) -> String {
    let failures = results.iter().filter(|(_, verdict)| verdict.failure.is_some()).count();
    let time = results.iter().map(|(_, verdict)| verdict.time).sum::<Duration>().as_secs_f64();
    format!("tests=\"{}\" failures=\"{failures}\" errors=\"{errors}\" time=\"{time:.3}\"", results.len() + errors)
}

fn head(project: &Project, file: &str, name: &str, line: u32, time: Duration) -> String {
    let [name, class, path] = [name, stem(file), &project.source().shown(file)].map(plain);
    let time = time.as_secs_f64();
    format!("    <testcase name=\"{name}\" classname=\"{class}\" file=\"{path}\" line=\"{line}\" time=\"{time:.3}\"")
}

fn failed(head: &str, tag: &str, cause: &Diagnostic, report: &str) -> String {
    let (message, code) = (plain(&cause.message), cause.code.as_str());
    let report: String = report.lines().map(|line| plain(line) + "\n").collect();
    format!("{head}>\n      <{tag} message=\"{message}\" type=\"{code}\">{report}</{tag}>\n    </testcase>\n")
}

fn stem(file: &str) -> &str {
    file.strip_suffix(Tests::SUFFIX).unwrap_or(file)
}

/// Text on one line that XML can hold. It has no way at all to write most control characters, or these two.
pub(crate) fn plain(text: &str) -> String {
    escape(&harmless(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")).into_owned()
}

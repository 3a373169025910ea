//! The manual page, as a reader of it sees it.

use crate::support::*;

/// The page is formatted by mandoc, which is what `man` runs on macOS.
fn formatted_page(project: &Project) -> String {
    let printed = project.run("man");
    assert_eq!((printed.status, printed.err.as_str()), (0, ""));
    project.write("cub3d.1", printed.out);
    let formatted = outcome(project.command("mandoc").args(["-W", "error", "-T", "ascii", "cub3d.1"]));
    assert_eq!((formatted.status, formatted.err.as_str()), (0, ""));

    // Bold and underlined letters are struck over others, after a backspace.
    let mut page = String::new();
    for character in formatted.out.chars() {
        if character == '\x08' {
            page.pop();
        } else {
            page.push(character);
        }
    }
    page
}

/// The lines under a heading, up to the next line that is not indented.
fn lines_under<'a>(heading: &str, text: &'a str) -> Vec<&'a str> {
    let following_lines = text.lines().skip_while(|line| *line != heading).skip(1);
    following_lines.take_while(|line| line.is_empty() || line.starts_with(' ')).collect()
}

#[test]
#[ignore = "needs mandoc"]
fn the_page_has_every_flag_and_example_of_every_command() {
    let project = Project::new();
    let page = formatted_page(&project);
    let main_help = project.run("--help").out;

    let mut sections = vec![("OPTIONS".to_owned(), main_help.clone())];
    for line in lines_under("Commands:", &main_help) {
        let name = line.get(2..).unwrap_or_default().split(' ').next().unwrap();
        if !name.is_empty() && name != "help" {
            sections.push((format!("CUB3D {}", name.to_uppercase()), project.run(&format!("{name} -h")).out));
        }
    }
    assert!(sections.len() > 10, "{main_help}");

    for (heading, help) in sections {
        let lines: Vec<&str> = lines_under(&heading, &page).into_iter().map(str::trim).collect();
        let words: Vec<&str> = lines.iter().flat_map(|line| line.split(' ')).collect();
        for line in lines_under("Options:", &help) {
            if let Some(flag) = line.split(' ').take(8).find(|word| word.starts_with("--")) {
                assert!(words.contains(&flag), "{heading} lacks {flag}");
            }
        }
        let example = help.lines().rfind(|line| line.starts_with("  cub3d ")).unwrap();
        assert!(lines.contains(&example.trim()), "{heading} lacks {example}");
    }
}

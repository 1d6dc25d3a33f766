//! Help, completions and the man page.

use crate::program::run;

#[test]
fn every_command_has_examples_and_a_section_of_the_man_page() {
    let (help, man) = (run(&["--help"]), run(&["man"]));
    let list = help.answer().split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let names = list.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> = names.filter(|name| !["", "help"].contains(name)).collect();
    assert!(names.contains(&"export"));
    for name in names {
        let help = run(&[name, "--help"]);
        let examples = help.answer().split("Examples:").nth(1).unwrap_or_default();
        assert!(examples.contains(&format!("hoptable {name}")), "no example of {name}");
        assert!(man.answer().contains(&format!(".SH \"HOPTABLE {}\"", name.to_uppercase())));
    }
}

#[test]
fn completions_offer_commands_and_piece_names() {
    for shell in ["bash", "zsh", "fish"] {
        let script = run(&["completions", shell]);
        assert!(["export", "camel"].iter().all(|word| script.answer().contains(word)), "{shell}");
    }
}

#[test]
fn a_mistyped_piece_gets_a_suggestion_outside_queries_too() {
    run(&["export", "--format", "c", "--piece", "knigth"]).fails(2, "did you mean knight?");
}

//! `completions`, in a real bash.

use crate::*;

/// What bash's function offers for the last word. With nothing, bash offers files by itself.
fn offered(folder: &Folder, line: &str) -> Vec<String> {
    let script = r#"
        source ./script
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        [[ $(complete -p slicescope) =~ -o\ default.*-F\ ([a-z_]+) ]] || exit 1
        "${BASH_REMATCH[1]}" slicescope "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
        for word in "${COMPREPLY[@]}"; do echo "$word"; done"#;
    let mut bash = folder.command("bash", "-c");
    let outcome = Outcome::of(bash.args([script, "bash", "slicescope"]).args(line.split(' ')));
    assert_eq!((outcome.code, &*outcome.stderr), (0, ""), "{line}");
    outcome.stdout.lines().map(String::from).collect()
}

fn with_script() -> Option<Folder> {
    let folder = are_installed(&["bash"]).then(Folder::new)?;
    folder.write("script", folder.run("completions bash").stdout);
    Some(folder)
}

#[test]
fn bash_completes_commands_flags_names_and_files() {
    let Some(folder) = with_script() else { return };
    folder.write("giftb mine.S", "");
    for (line, words) in [
        ("d", &["diff", "devices", "decrypt"][..]),
        ("ct --sa", &["--sarif"]),
        ("run x.S --core cortex-m", &["cortex-m0plus", "cortex-m3", "cortex-m4"]),
        ("trace --board hi", &["hifive1"]),
        ("gdb --engine p", &["portable"]),
        ("run speedy-7-192/sw", &["speedy-7-192/swapmove"]),
        ("--json ct --warm giftb", &["giftb-128", "giftb-128/fixsliced", r"giftb\ mine.S"]),
        ("run leaks_", &[]),
        ("ct --sarif gift", &[]),
        ("asm ", &[]),
        ("encrypt pre", &["present-80", "present-128"]),
        ("encrypt present-80 pre", &[]),
        ("search ", &["present-80", "present-128", "gift-64", "gift-128"]),
        ("bench ae", &["aes-gcm"]),
        ("completions z", &["zsh"]),
    ] {
        let mut found = offered(&folder, line);
        found.retain(|word| line != "search " || !word.starts_with('-'));
        assert_eq!(found, words, "{line}");
    }
}

#[test]
fn the_names_are_those_that_a_wrong_one_is_answered_with() {
    let Some(folder) = with_script() else { return };
    let encrypt = "encrypt present-80 script out --key 00112233445566778899";
    for line in [
        "run speedy-7-192 --core ".into(),
        "run speedy-7-192 --board ".into(),
        "bench gpu --cipher ".into(),
        format!("{encrypt} --mode "),
        format!("{encrypt} --mode ctr --iv 0011223344556677 --backend "),
    ] {
        let choices = format!("the choices are {}", offered(&folder, &line).join(", "));
        let error = folder.json(&format!("{line} zzzzzz"), 2);
        assert!(
            error["error"]["message"].as_str().unwrap().ends_with(&choices),
            "{choices}: {error}"
        );
    }
}

#[test]
fn every_shell_has_a_script_and_json_holds_the_same() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = folder.run(&format!("completions {shell}")).stdout;
        assert!(script.contains("max-instructions"), "{shell}");
        let json = folder.json(&format!("completions {shell}"), 0);
        assert_eq!([&json["shell"], &json["script"]], [shell, &script]);
    }
    // These two get the catalog by an edit to what is generated.
    assert!(
        folder.run("completions zsh").stdout.contains("_alternative \"programs:program:(speedy-")
    );
    assert!(folder.run("completions fish").stdout.contains(" speedy-7-192/swapmove "));
    folder.refuses("completions csh", 2, "possible values: bash");
}

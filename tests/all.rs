//! The tests of the commands and of the public library. They are one program, which is built and linked once.

mod book;
mod commands;
mod corpus;
mod doubts;
mod editing;
mod fields;
mod forms;
mod gate;
mod generate;
mod library;
mod limits;
mod loading;
mod lsp;
mod manual;
mod outputs;
mod reading;
mod reasoning;
mod regression;
mod released_api;
mod rules;
mod show;
mod solvers;
mod support;

#[test]
fn every_file_of_tests_is_a_module_here() {
    for path in support::files_under("tests") {
        let name = path.strip_prefix("tests").unwrap().to_string_lossy();
        if let Some(module) = name.strip_suffix(".rs")
            && module != "all"
            && !module.contains(std::path::is_separator)
        {
            let line = format!("mod {module};");
            assert!(include_str!("all.rs").contains(&line), "add `{line}`");
        }
    }
}

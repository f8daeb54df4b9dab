//! Godot's nodes are `WindUp` and its enums `WIND_UP`, where a brain file has `wind_up`.

fn letters(name: &str) -> impl Iterator<Item = char> {
    let letters = name.chars().filter(|&letter| letter != '_');
    letters.flat_map(char::to_lowercase)
}

/// Whether two names differ at most in case and in underscores.
pub fn is_alike(left: &str, right: &str) -> bool {
    letters(left).eq(letters(right))
}

/// Whether the last names of a dotted path are like those of `ending`.
pub fn ends_alike(path: &str, ending: &str) -> bool {
    let mut names = path.rsplit('.');
    ending
        .rsplit('.')
        .all(|wanted| names.next().is_some_and(|name| is_alike(name, wanted)))
}

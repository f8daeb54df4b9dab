//! The chart in the manual: our speed as a multiple of hand-written code's.

use std::fmt::Write;

#[derive(Default)]
pub struct Chart(Vec<(String, f64)>);

const ROW_HEIGHT: usize = 30;

/// The scale is logarithmic, so that twice as fast and twice as slow look alike.
fn position(speed: f64) -> f64 {
    420.0 + 28.0 * speed.log2().min(10.0)
}

impl Chart {
    /// Adds a bar from the two times.
    pub fn add(&mut self, work: &str, by_hand: f64, ours: f64) {
        self.0.push((work.to_owned(), by_hand / ours));
    }

    pub fn svg(&self) -> Result<String, std::fmt::Error> {
        let (height, level) = (60 + ROW_HEIGHT * self.0.len(), position(1.0));
        let mut svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 820 {height}' \
             font-family='sans-serif' font-size='14' fill='#222'>\n\
             <rect width='820' height='{height}' fill='#fff'/>\n\
             <text x='{level}' y='24' text-anchor='middle'>hand-written</text>\n\
             <path d='M{level} 32V{}' stroke='#222'/>\n",
            height - 10
        );
        for (row, (work, speed)) in self.0.iter().enumerate() {
            let (top, end) = (42 + ROW_HEIGHT * row, position(*speed));
            let (left, width, line) = (end.min(level), (end - level).abs(), top + 15);
            let (colour, times, word) = match *speed >= 1.0 {
                true => ("#2a7f62", *speed, "fast"),
                false => ("#c8603a", 1.0 / speed, "slow"),
            };
            writeln!(
                svg,
                "<text x='16' y='{line}'>{work}</text>\
                 <rect x='{left:.1}' y='{top}' width='{width:.1}' height='20' fill='{colour}'/>\
                 <text x='{:.1}' y='{line}'>{times:.1}× as {word}</text>",
                end.max(level) + 8.0
            )?;
        }
        Ok(svg + "</svg>\n")
    }
}

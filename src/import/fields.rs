//! The named values of a program's data: keys of objects, constants, and named arguments.

use super::lexer::Gap;
use super::source::Node;
use crate::chess::{Size, Square};

#[derive(Clone, Copy)]
pub(crate) struct Field<'t> {
    /// Without its quotes.
    pub(crate) name: &'t str,
    /// The first node after the `:` or `=`.
    pub(crate) start: Node<'t>,
    /// None if it is a type, or only running the program would tell.
    pub(crate) value: Option<Node<'t>>,
}

/// A pair of brackets with fields in it, or the whole file.
pub(crate) struct Object<'t> {
    pub(crate) node: Node<'t>,
    pub(crate) fields: Vec<Field<'t>>,
    /// The index of the nearest object around it.
    pub(crate) outer: Option<usize>,
}

/// The words that say that there is nothing, in any letter case.
const NOTHING: [&str; 6] = ["null", "none", "nil", "undefined", "false", "0"];

/// Every object, in the order in which they open. The first is `root`.
pub(crate) fn objects(root: Node<'_>) -> Vec<Object<'_>> {
    let mut objects: Vec<Object> = Vec::new();
    for node in root.all() {
        let fields = fields(node);
        if objects.is_empty() || !fields.is_empty() {
            let last = objects.len().checked_sub(1);
            let mut around = std::iter::successors(last, |&index| objects[index].outer);
            let outer = around.find(|&index| objects[index].node.contains(node));
            objects.push(Object {
                node,
                fields,
                outer,
            });
        }
    }
    objects
}

/// The fields that stand directly in `object`: `a: 1`, `a = 1`, `a => 1` and `a: Type = 1`.
pub(crate) fn fields(object: Node<'_>) -> Vec<Field<'_>> {
    let (mut fields, mut value) = (Vec::new(), Vec::<Node>::new());
    // The name whose value is being read, and the one that a `:` or `=` would take.
    let (mut name, mut next_name) = (None, None);
    let mut open_angles = 0_usize;
    for node in object.children() {
        let text = node.text();
        let is_in_a_type = open_angles > 0 && node.gap() == Gap::Separator;
        if node.gap() != Gap::Blank && !value.is_empty() && !is_in_a_type {
            fields.extend(Field::of(name.take(), &value));
            value.clear();
            open_angles = 0;
        }
        // The colon before it opened a block of Python.
        let starts_a_line = matches!(value[..], [word] if word.gap() == Gap::LineEnd);
        match text {
            ":" | "=" if starts_a_line => name = value.pop().and_then(Node::scalar),
            // What was read as the value was the type.
            "=" if name.is_some() => value.clear(),
            ":" | "=" | "=>" if name.is_none() => name = next_name.take(),
            _ if name.is_some() => value.push(node),
            _ => {}
        }
        next_name = node.scalar().or(next_name.filter(|_| node.is_group()));
        open_angles = match text {
            "<" if name.is_some() => open_angles + 1,
            ">" => open_angles.saturating_sub(1),
            _ => open_angles,
        };
    }
    fields.extend(Field::of(name, &value));
    fields
}

impl<'t> Field<'t> {
    fn of(name: Option<&'t str>, written: &[Node<'t>]) -> Option<Self> {
        Some(Self {
            name: name?,
            start: *written.first()?,
            value: data(written),
        })
    }

    /// The words of its name, in small letters: `starCount` and `STAR_COUNT` give `star` and `count`.
    pub(crate) fn words(&self) -> Vec<String> {
        let (mut spaced, mut last) = (String::new(), ' ');
        for sign in self.name.chars() {
            spaced.extend((last.is_lowercase() && sign.is_uppercase()).then_some(' '));
            spaced.extend(sign.to_lowercase());
            last = sign;
        }
        let words = spaced.split(|sign: char| !sign.is_alphabetic());
        (words.filter(|word| !word.is_empty()).map(String::from)).collect()
    }
}

/// The data in what is `written`: `2`, `2 as const`, `vec![..]`, `new int[][] {..}`, `np.array([..])`.
fn data<'t>(written: &[Node<'t>]) -> Option<Node<'t>> {
    let (&first, rest) = written.split_first()?;
    let is_alone = rest.first().is_none_or(|next| next.text() == "as");
    let is_plain = first.is_literal() || first.is_group() || is_nothing(first) || is_true(first);
    if is_plain && is_alone {
        return Some(first);
    }
    let mut all = written.iter().copied();
    let group = all.find(|node| node.word().is_none() && !node.is_empty_group())?;
    let argument = group.children().next().filter(|_| !first.is_literal())?;
    match group.text().as_bytes()[0] {
        b'(' if argument.string().is_some() && !group.is_list() => Some(argument),
        b'(' if argument.text().starts_with(['[', '{']) => Some(argument),
        b'(' if !group.is_nested() && argument.string().is_none() => None,
        // An index.
        b'[' if first.word().is_some_and(|word| !word.ends_with(['!', '&'])) => None,
        _ => Some(group),
    }
}

/// Whether it is `null` or the like, or a list of nothing else.
pub(crate) fn is_nothing(value: Node) -> bool {
    let is_blank =
        |text: &str| text.is_empty() || NOTHING.iter().any(|word| word.eq_ignore_ascii_case(text));
    (value.all()).all(|node| node.is_group() || node.scalar().is_some_and(is_blank))
}

pub(crate) fn is_true(value: Node) -> bool {
    (value.scalar()).is_some_and(|text| text == "1" || text.eq_ignore_ascii_case("true"))
}

pub(crate) fn number(value: Node) -> Option<usize> {
    value.scalar()?.trim_end_matches(".0").parse().ok()
}

/// A square, unless it is off the board, and where it is written.
pub(crate) type Cell<'t> = (Option<Square>, &'t str);

/// Rows and columns count from 0 at the top left.
fn cell([row, column]: [usize; 2], size: Size, written: Node<'_>) -> Cell<'_> {
    let is_on_board = row < size.height() && column < size.width();
    let square = || Square::new(column as u8, (size.height() - 1 - row) as u8);
    (is_on_board.then(square), written.text())
}

/// The squares of a list of `[row, column]` or of `{row, col}`, or of a grid of zeros and ones.
pub(crate) fn squares(list: Node<'_>, size: Size) -> Option<Vec<Cell<'_>>> {
    let (items, width) = (list.is_group().then(|| list.children())?, size.width());
    let is_bit = |cell: Node| !cell.is_group() && (is_true(cell) || is_nothing(cell));
    let is_a_rank = |row: Node| row.children().count() == width && row.children().all(is_bit);
    if items.clone().count() != size.height() || !items.clone().all(is_a_rank) {
        return (items.map(|item| Some(cell(pair(item)?, size, item)))).collect();
    }
    let bits = items.flat_map(Node::children).enumerate();
    let ones = bits.filter(|&(_, bit)| is_true(bit));
    (ones.map(|(index, one)| Some(cell([index / width, index % width], size, one)))).collect()
}

/// As [`squares`], or those of a list that gives the column of each row.
pub(crate) fn answer(list: Node<'_>, size: Size) -> Option<Vec<Cell<'_>>> {
    let column = |(row, item)| Some(cell([row, number(item)?], size, item));
    let columns = || list.children().enumerate().map(column).collect();
    squares(list, size).or_else(|| (list.children().count() == size.height()).then(columns)?)
}

fn pair(item: Node) -> Option<[usize; 2]> {
    if let [row, column] = item.children().take(3).collect::<Vec<_>>()[..] {
        return Some([number(row)?, number(column)?]);
    }
    let fields = fields(item);
    let named = |names: &[&str]| {
        let field = fields.iter().find(|field| names.contains(&field.name))?;
        number(field.value?)
    };
    Some([
        named(&["row", "r", "y"])?,
        named(&["col", "column", "c", "x"])?,
    ])
}

//! A 3 × 3 blur, done as two passes of three.

/// Blurs a map whose rows are `columns` long. A cell on the edge is its own missing neighbour.
pub fn blur(map: &mut [f32], columns: usize) {
    // A cell needs its neighbours as they were, so the one just overwritten is kept aside.
    for row in map.chunks_mut(columns) {
        let mut west = row[0];
        for column in 0..columns {
            let (here, east) = (row[column], row[(column + 1).min(columns - 1)]);
            row[column] = weigh(west, here, east);
            west = here;
        }
    }

    // Going down each column in turn would jump through memory, so all of them go down together.
    let mut north = map[..columns].to_vec();
    let mut rows = map.chunks_mut(columns).peekable();
    while let Some(row) = rows.next() {
        let south = rows.peek();
        for (column, (cell, north)) in row.iter_mut().zip(&mut north).enumerate() {
            let here = *cell;
            *cell = weigh(*north, here, south.map_or(here, |south| south[column]));
            *north = here;
        }
    }
}

/// The weights add up to one, so the map gets no brighter and no darker.
fn weigh(before: f32, here: f32, after: f32) -> f32 {
    0.25 * before + 0.5 * here + 0.25 * after
}

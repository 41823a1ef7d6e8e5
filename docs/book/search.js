// The index for mdBook's search box, which loads this when it is opened. `cargo xtask book` ends it
// with a call that has every section of the book.
function offer(sections) {
    // `gl.stencil_func` and `planar-3-depth` are each three words.
    elasticlunr.tokenizer.setSeperator(/[^\p{L}\p{N}]+/u);
    // Windows is no plural here.
    const stem = (word) => (word === "windows" ? word : elasticlunr.stemmer(word));
    elasticlunr.Pipeline.registerFunction(stem, "stem");

    const fields = { name: { boost: 12 }, title: { boost: 4 }, body: { boost: 1 } };
    const index = new elasticlunr.Index();
    index.pipeline.add(elasticlunr.stopWordFilter, stem);
    Object.keys(fields).forEach((field) => index.addField(field));
    sections.forEach((section, id) => index.addDoc({ id, ...section }));

    Object.assign(window.search, {
        index: index.toJSON(),
        doc_urls: sections.map((section) => section.url),
        search_options: { bool: "OR", expand: true, fields },
        results_options: { limit_results: 30, teaser_word_count: 30 },
    });
}

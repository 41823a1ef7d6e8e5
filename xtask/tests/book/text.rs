//! The book's text: searched, read on a phone, read by keyboard, and copied.

use std::io::{Cursor, Read};

use serde::de::DeserializeOwned;
use serde_json::json;
use xtask::sources::Sources;

use crate::browser::{Browser, ENTER, ESCAPE, RIGHT, TAB, eventually};
use crate::{COURSE, SITE, page, steps_to_open};

/// Text needs no WebGL, and is drawn far sooner without a GPU that is made of software.
fn reader() -> Browser {
    Browser::start(&["--disable-gpu"])
}

/// What the body of an `async` function returns. It has `all`, which gives an array for a selector.
fn ask<T: DeserializeOwned>(browser: &Browser, body: &str) -> T {
    let all = "const all = (selector, root = document) => [...root.querySelectorAll(selector)]";
    serde_json::from_value(browser.eval(&format!("(async () => {{ {all}; {body} }})()"))).unwrap()
}

const SETTLE: &str = "await document.fonts.ready;
    await Promise.all(all('main p > img').map(it => it.decode()));
    await new Promise(requestAnimationFrame); await new Promise(requestAnimationFrame);";

fn open_unfolded(browser: &Browser, url: &str) {
    browser.open(url);
    ask::<()>(browser, &format!("all('details').forEach(it => it.open = true); {SETTLE}"));
}

fn lesson(name: &str) -> String {
    page(COURSE.step(name).unwrap())
}

fn open_search() -> Browser {
    let browser = reader();
    browser.open(&format!("{}index.html", *SITE));
    browser.click("#mdbook-search-toggle");
    browser.press("#mdbook-searchbar", "shadow");
    eventually("results", || ask::<Option<u8>>(&browser, "return all('.teaser')[0] && 1"));
    browser
}

/// The addresses of the results, best first.
fn search(browser: &Browser, words: &str) -> Vec<String> {
    let script = format!(
        "const [bar] = all('#mdbook-searchbar');
         bar.value = {}; bar.dispatchEvent(new Event('keyup'));
         return all('#mdbook-searchresults a').map(it => it.origin + it.pathname + it.hash)",
        json!(words)
    );
    ask(browser, &script)
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn search_finds_a_step_by_its_name_and_a_system_at_its_install_steps() {
    let browser = open_search();
    for step in COURSE.steps() {
        for name in [step.name.clone(), format!("{}-{}", step.worksheet, step.number)] {
            assert_eq!(search(&browser, &name)[0], page(step), "{name}");
        }
    }
    for system in ["Windows", "macOS", "Linux"] {
        let steps = format!("{}getting-started.html#{}", *SITE, system.to_lowercase());
        assert_eq!(search(&browser, system)[0], steps);
    }
    let lost: Vec<String> = ask(
        &browser,
        "const leads = async url => {
             const [path, id] = url.split('#');
             return (await (await fetch(path)).text()).includes(id ? `id=\"${id}\"` : '<main');
         };
         const lost = [];
         for (const url of search.doc_urls) if (!await leads(url)) lost.push(url);
         return lost",
    );
    assert_eq!(lost, [""; 0]);
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn search_holds_no_hint_and_no_solution() {
    let browser = open_search();
    let bodies: Vec<String> =
        ask(&browser, "return Object.values(search.index.documentStore.docs).map(it => it.body)");
    let letters = |text: &str| text.replace(|it: char| !it.is_alphanumeric(), "");
    let index = letters(&bodies.concat());
    assert!(index.contains("NoGLcallisnew"));
    for step in COURSE.steps().filter(|step| step.is_released()) {
        // What a task gives stays in the later steps.
        let so_far = COURSE.siblings(step).filter(|it| it.number <= step.number);
        let lesson =
            letters(&String::from_iter(so_far.map(|it| files::read_text(&it.readme()).unwrap())));
        let code = Sources::of_step(&COURSE, step).unwrap().text("src/main.rs");
        let lines = Vec::from_iter(code.lines());
        let code = lines.chunks(4).map(<[_]>::concat);
        for secret in step.spec().unwrap().hints.into_iter().chain(code).map(|it| letters(&it)) {
            let is_secret = secret.len() > 60 && !lesson.contains(&secret);
            assert!(!is_secret || !index.contains(&secret), "{step}: {secret}");
        }
    }
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn every_page_can_be_read_on_a_phone_and_fetches_only_from_the_site() {
    let browser = open_search();
    let site = json!(*SITE);
    let pages: Vec<String> = ask(&browser, "return search.doc_urls.filter(it => !/#/.test(it))");
    assert!(pages.len() > COURSE.steps().count());
    let script = format!(
        "const faults = [];
         const fault = (what, it) => faults.push(`${{what}}: ${{it.textContent.slice(0, 60)}}`);
         const isWide = it => it.scrollWidth > it.clientWidth + 1;
         const [main] = all('main');
         if (isWide(main)) fault('too wide', main);
         for (const it of all('.formula').filter(isWide)) fault('a formula needs shorter equations', it);
         for (const it of all('main :is(pre > code, .table-wrapper)').filter(isWide)) {{
             if (getComputedStyle(it).boxShadow == 'none') fault('no sign of more', it);
         }}
         for (const code of all('main table code')) {{
             const texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
             while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/\\S+/g)) {{
                 const range = new Range();
                 range.setStart(texts.currentNode, word.index);
                 range.setEnd(texts.currentNode, word.index + word[0].length);
                 if (range.getClientRects().length > 1) fault('a word is broken', code);
             }}
             if (/[–—]/.test(code.textContent)) fault('hyphens became a dash', code);
         }}
         all('.enlarge').filter(it => it.checkVisibility()).forEach(it => it.click());
         {SETTLE}
         for (const it of all('main p > img')) {{
             if (it.width < 0.85 * it.naturalWidth) faults.push(`${{it.src}} stays small`);
         }}
         if (isWide(main)) fault('too wide when enlarged', main);
         const fetched = performance.getEntriesByType('resource').map(it => it.name);
         faults.push(...fetched.filter(it => !it.startsWith({site}) || /wasm$|[/]demo[/]\\w+.js$/.test(it)));
         return faults"
    );
    let mut faults = Vec::new();
    for place in pages {
        open_unfolded(&browser, &format!("{}{place}", *SITE));
        let found: Vec<String> = ask(&browser, &script);
        faults.extend(found.iter().chain(&browser.errors()).map(|it| format!("{place}: {it}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));

    browser.open(&format!("{}index.html", *SITE));
    let down: f64 = ask(&browser, "return all('#where-to-begin')[0].getBoundingClientRect().top");
    assert!(down < 500.0, "{down}");
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn a_step_has_its_whole_files_and_a_diff_copies_without_its_deleted_lines() {
    let browser = reader();
    for step in COURSE.steps().filter(|step| step.number == 0).chain(steps_to_open()) {
        open_unfolded(&browser, &page(step));
        let sources = Sources::of_step(&COURSE, step).unwrap();
        // The button copies `innerText`.
        let listings: Vec<[String; 2]> = ask(
            &browser,
            "return all('details .listing:has(.clip-button)').map(it =>
                 [it.previousElementSibling.textContent, all('code', it)[0].innerText])",
        );
        assert_eq!(listings.len(), sources.0.len(), "{step}");
        for [name, code] in listings {
            assert_eq!(code, sources.text(&name).trim_end(), "{step} {name}");
        }
        let selections: Vec<[String; 2]> = ask(
            &browser,
            "return all('.diff').map(it => {
                 getSelection().selectAllChildren(all('code', it)[0]);
                 return [it.previousElementSibling.textContent, getSelection().toString()];
             })",
        );
        assert_eq!(selections.is_empty(), step.number == 0, "{step}");
        for [name, selected] in selections {
            let finished = sources.text(&name);
            let mut lines = finished.lines();
            for line in selected.lines().filter(|line| !line.is_empty()) {
                assert!(lines.any(|it| it == line), "{step} {name}: {line}");
            }
        }
    }
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn comments_in_a_diff_are_legible_in_every_theme() {
    let browser = reader();
    browser.open(&lesson("planar-2-light"));
    for theme in ["light", "rust", "coal", "navy", "ayu"] {
        browser.eval(&format!("localStorage.setItem('mdbook-theme', '{theme}')"));
        open_unfolded(&browser, &lesson("planar-2-light"));
        // WCAG's ratio, with a canvas to lay the translucent backgrounds over each other.
        let contrasts: Vec<f64> = ask(
            &browser,
            "const paper = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
             const luminance = colours => {
                 for (const it of colours) { paper.fillStyle = it; paper.fillRect(0, 0, 1, 1); }
                 const [r, g, b] = [...paper.getImageData(0, 0, 1, 1).data].map(it => it / 255)
                     .map(it => it < 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4);
                 return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
             };
             const behind = it => it ? [...behind(it.parentElement), getComputedStyle(it).backgroundColor] : [];
             return all('.diff :is(.hljs-comment, .hljs-comment *)').map(it => {
                 const ratio = luminance([getComputedStyle(it).color]) / luminance(behind(it));
                 return Math.max(ratio, 1 / ratio);
             })",
        );
        let least = contrasts.into_iter().reduce(f64::min).unwrap();
        assert!(least >= 4.5, "{theme}: {least}");
    }
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn the_keyboard_reaches_everything_and_turns_the_page_only_when_meant() {
    let browser = reader();
    let url = lesson("planar-0-ground");
    let has_focus = |selector: &str| {
        eventually(selector, || {
            ask::<Option<u8>>(&browser, &format!("return all('{selector}:focus')[0] && 1"))
        })
    };
    browser.open(&url);
    browser.press("body", TAB);
    has_focus(".skip");
    browser.press(":focus", &format!("{ENTER}{TAB}"));
    has_focus("main ");

    browser.open(&url);
    browser.press("body", &TAB.repeat(2));
    has_focus("#mdbook-sidebar-toggle");
    browser.press(":focus", ENTER);
    has_focus("#mdbook-sidebar .active");
    browser.press(":focus", ESCAPE);
    has_focus("#mdbook-sidebar-toggle[aria-expanded=false]");

    browser.open(&url);
    browser.press(".listing > code", RIGHT);
    let scrolled = "return all('.listing > code.more-left')[0] && 1";
    eventually("the listing to scroll", || ask::<Option<u8>>(&browser, scrolled));

    // mdBook takes the key for itself just when it turns the page.
    let turns = |selector: &str| -> bool {
        browser.open(&url);
        browser.click(selector);
        ask(
            &browser,
            "const key = new KeyboardEvent('keydown', { key: 'ArrowRight', bubbles: true, cancelable: true });
             return !document.activeElement.dispatchEvent(key)",
        )
    };
    assert!(!turns("#demo figcaption") && !turns(".listing > code"));
    assert!(turns("main > p.file"));
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn getting_started_offers_the_course_that_the_book_shows() {
    let browser = reader();
    browser.open(&format!("{}getting-started.html", *SITE));
    let url: String = ask(&browser, "return all('a[download]')[0].href");
    let bytes = minreq::get(url).send().unwrap().into_bytes();
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let steps =
        COURSE.steps().map(|it| format!("crates/{}/{}/src/main.rs", it.worksheet, it.own_name()));
    for name in steps.chain([".cargo/config.toml".into(), "xtask/src/main.rs".into()]) {
        let mut text = String::new();
        zip.by_name(&format!("shadowlab/{name}")).unwrap().read_to_string(&mut text).unwrap();
        assert_eq!(text, files::read_text(&COURSE.root.join(&name)).unwrap(), "{name}");
    }
}

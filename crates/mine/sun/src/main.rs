fn main() {
    println!("Nothing is here yet. To begin: cargo xtask start sun");
}

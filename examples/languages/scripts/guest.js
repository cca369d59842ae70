export function on_start() {
    Tags.add("book", "JavaScript");
}

export const edition = "edition 0.";

export function word() {
    return `word-${Math.random()}`;
}

/** The address of each book in the package, by its name. `build.sh` writes the list. */
export const BOOKS: Record<string, () => URL>;

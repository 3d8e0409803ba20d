/**
 * A permission rule's pattern for exactly this path, or for very few more.
 * The file tools and the sandbox read a backslash escape differently, so `?` stands in for each odd character.
 */
export const pattern = (path: string): string => `/${path.replace(/[\\*]|\s$/g, "?").replaceAll("[", "[[]")}`;

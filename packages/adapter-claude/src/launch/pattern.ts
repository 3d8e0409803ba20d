/**
 * A permission rule's pattern for exactly this path, or for very few more.
 * The file tools and the sandbox read a backslash escape differently, so wildcards stand in for the odd characters.
 */
export const pattern = (path: string): string => `/${path.replace(/\\|\s$/g, "?").replaceAll("[", "[[]")}`;

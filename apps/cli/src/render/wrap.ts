/** Breaks a paragraph at spaces, and indents each line. A word longer than a line stays whole. */
export const wrap = (text: string, width: number, indent = 0): string => {
  const lines: string[] = [];
  for (const word of text.trim().split(" ")) {
    const last = lines.at(-1);
    if (last !== undefined && indent + last.length + 1 + word.length <= width)
      lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines.map((line) => " ".repeat(indent) + line).join("\n");
};

// The option `slip` names the mistakes to make, with commas between them.

let chosen = [];

export const choose = (names) => (chosen = names.split(","));
export const slips = (name) => chosen.includes(name);

export const fault = "none";

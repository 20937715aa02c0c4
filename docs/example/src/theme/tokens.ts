export const colors = {
  brand: "#ff6f0f",
  text: "#212529",
  surface: "#ffffff",
} as const;

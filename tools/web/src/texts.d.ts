// SPDX-License-Identifier: GPL-2.0-only
// The bundler turns these files into strings.
declare module '*.tlp' {
  const text: string;
  export default text;
}
declare module '*.ini' {
  const text: string;
  export default text;
}
declare module '*.txt' {
  const text: string;
  export default text;
}

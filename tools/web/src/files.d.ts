// What bundle.mjs supplies.
declare const WORKER_SCRIPT: string;
declare module "*.css";
declare module "*.dune" {
  const text: string;
  export default text;
}

// The globals of Go's wasm_exec.js, which the build takes from GOROOT, and of ../wasm.
export {};

declare global {
  class Go {
    importObject: WebAssembly.Imports;
    exited?: boolean;
    run(instance: WebAssembly.Instance): Promise<void>;
  }
  function frayCall(method: string, request: string, progress: (done: number, total: number) => void): string;
}

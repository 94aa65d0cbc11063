export { dns } from "./dns";
export { grpc } from "./grpc";
export { http } from "./http";
export { tcp } from "./tcp";

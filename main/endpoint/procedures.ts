export const endpointProcedures = {};

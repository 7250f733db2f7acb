export const panelOwnerProcedures = {};

export const panelProcedures = {};

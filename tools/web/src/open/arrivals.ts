export async function acceptArrivals() {}

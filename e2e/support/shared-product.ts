import { startProduct } from "./product";

/** The copy that specs reach through `baseURL`. */
export default async function startSharedProduct() {
  const product = await startProduct();
  process.env.SHARED_PRODUCT_URL = product.url;
  return product.discard;
}

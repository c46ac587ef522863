import { expect, type Page } from '@playwright/test';
import { CHECKOUT } from './selectors';

export class ShopPage {
  constructor(private readonly page: Page) {}

  get cart() {
    return this.page.getByTestId('cart');
  }

  async search(words: string) {
    await this.page.locator('#search').fill(words);
    await this.page.locator('#search-button').click();
  }

  async add(product: string) {
    await this.page.locator('.product-card').filter({ hasText: product }).getByRole('button').click();
  }

  async pay() {
    await this.page.goto('/checkout');
    await expect(this.page.locator('#total')).toHaveText('$699');
    await this.page.fill(CHECKOUT.name, 'Ada Lovelace');
    await this.page.fill(CHECKOUT.email, 'ada@example.org');
    await this.page.fill(CHECKOUT.address, '12 Analytical Row');
    await this.page.locator('#country').selectOption('GB');
    await this.page.locator('#shipping-express').check();
    await this.page.fill(CHECKOUT.card, '4242 4242 4242 4242');
    await this.page.locator('#pay-button').click();
  }
}

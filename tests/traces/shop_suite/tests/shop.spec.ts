import { expect, test } from '@playwright/test';
import { LoginPage } from '../pages/login';
import { ShopPage } from '../pages/shop';

test.beforeEach(async ({ page }) => {
  await new LoginPage(page).signIn();
});

test('finds a product', async ({ page }) => {
  await new ShopPage(page).search('watch');
  await expect(page.getByRole('heading', { name: 'Tempo Watch' })).toBeVisible();
});

test.describe('checkout', () => {
  test('buys a phone', async ({ page }) => {
    const shop = new ShopPage(page);
    await shop.add('Aria Phone');
    await expect(shop.cart).toHaveText('Cart (1)');
    await shop.pay();
    await expect(page.getByRole('heading', { name: 'Thank you for your order' })).toBeVisible();
  });
});

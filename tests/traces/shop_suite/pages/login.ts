import type { Locator, Page } from '@playwright/test';

export class LoginPage {
  readonly email: Locator;
  readonly password: Locator;
  readonly submit: Locator;

  constructor(private readonly page: Page) {
    this.email = page.locator('#login-email');
    this.password = page.locator('#login-password');
    this.submit = page.locator('form.login button.btn-primary');
  }

  async signIn() {
    await this.page.goto('/');
    await this.email.fill(process.env.SHOP_USER!);
    await this.password.fill(process.env.SHOP_PASSWORD!);
    await this.submit.click();
  }
}

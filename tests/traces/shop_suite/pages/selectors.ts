export const CHECKOUT = {
  name: '#full-name',
  email: '#email',
  address: '#address',
  card: '#card-number',
};

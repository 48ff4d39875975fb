from pytest import approx

from umpire.simulation.balance import mean, share


def test_a_share_has_wilson_s_interval():
    # (k + z²/2 ± z·√(k(n − k)/n + z²/4)) / (n + z²), with z = 1.96.
    estimate = share(81, 263)
    assert (estimate.low, estimate.high) == approx((0.2553, 0.3662), abs=1e-4)
    assert (share(0, 20).low, share(0, 20).high) == approx((0, 0.1611), abs=1e-4)


def test_a_mean_has_the_normal_interval():
    estimate = mean([4, 6] * 50)
    assert (estimate.value, estimate.high - estimate.value) == approx((5, 1.96 * (100 / 99) ** 0.5 / 10))

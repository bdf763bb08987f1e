// A table's checkboxes, and the subsets of them that were built. A subset is an index into `keys`.

export class Family {
  /**
   * @param {Py.contracts.FamilyPack} pack
   * @param {string[]} features their names
   */
  constructor({ switches, keys, rule }, features) {
    const everything = 2 ** switches.length - 1;
    this.features = features;
    this.switches = switches;
    this.rule = rule;
    /** Bit i of each is switch i. */
    this.keys = keys ?? Array.from({ length: everything }, (_, subset) => everything - subset);
    this.subsetByKey = new Map(this.keys.map((key, subset) => [key, subset]));
  }

  /**
   * @param {number} subset
   * @returns {number[]} 0 or 1 for each checkbox
   */
  switchesOf(subset) {
    return this.switches.map((_, index) => Math.floor(this.keys[subset] / 2 ** index) % 2);
  }

  /**
   * @param {number} subset
   * @returns {Py.contracts.SwitchPack[]} the checkboxes that it has ticked
   */
  membersOf(subset) {
    const on = this.switchesOf(subset);
    return this.switches.filter((_, index) => on[index]);
  }

  /**
   * @param {(number | boolean)[]} switchesOn
   * @returns {number | undefined} undefined where that subset was not built
   */
  subsetOf(switchesOn) {
    return this.subsetByKey.get(switchesOn.map(Number).reduce((key, on, index) => key + on * 2 ** index, 0));
  }

  /**
   * @param {string[]} names of features, or of groups of features
   * @returns {number | undefined}
   */
  subsetNamed(names) {
    const wanted = new Set(names);
    const matched = new Set();
    const switchesOn = this.switches.map((each) => {
      const members = each.features.map((feature) => this.features[feature]);
      if (!wanted.has(each.name) && !members.every((name) => wanted.has(name))) return false;
      for (const name of [each.name, ...members]) matched.add(name);
      return true;
    });
    return names.every((name) => matched.has(name)) ? this.subsetOf(switchesOn) : undefined;
  }
}

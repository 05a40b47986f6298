-- Copy the models folder that lies beside the MSI, if there is one. wixl cannot write these tables.
CREATE TABLE `MoveFile` (`FileKey` CHAR(72) NOT NULL, `Component_` CHAR(72) NOT NULL, `SourceName` CHAR(255) LOCALIZABLE, `DestName` CHAR(255) LOCALIZABLE, `SourceFolder` CHAR(72), `DestFolder` CHAR(72) NOT NULL, `Options` SHORT NOT NULL PRIMARY KEY `FileKey`)
INSERT INTO `MoveFile` (`FileKey`, `Component_`, `SourceName`, `SourceFolder`, `DestFolder`, `Options`) VALUES ('Pack', 'Models', '*.gguf', 'PACK', 'MODELS', 0)
INSERT INTO `MoveFile` (`FileKey`, `Component_`, `SourceName`, `SourceFolder`, `DestFolder`, `Options`) VALUES ('Licences', 'Models', 'README*.txt', 'PACK', 'MODELS', 0)
INSERT INTO `CustomAction` (`Action`, `Type`, `Source`, `Target`) VALUES ('FindPack', 51, 'PACK', '[SourceDir]models\')
INSERT INTO `InstallExecuteSequence` (`Action`, `Condition`, `Sequence`) VALUES ('ResolveSource', 'NOT Installed', 850)
INSERT INTO `InstallExecuteSequence` (`Action`, `Condition`, `Sequence`) VALUES ('FindPack', 'NOT Installed', 860)
INSERT INTO `InstallExecuteSequence` (`Action`, `Condition`, `Sequence`) VALUES ('MoveFiles', 'NOT Installed', 3800)
-- Uninstalling removes the models that the app offers. An upgrade keeps them, by looking for them where there are none.
{% for name in models %}
INSERT INTO `RemoveFile` (`FileKey`, `Component_`, `FileName`, `DirProperty`, `InstallMode`) VALUES ('Pack{{ loop.index }}', 'Models', '{{ name }}.gguf', 'UNWANTED', 2)
{% endfor %}
INSERT INTO `RemoveFile` (`FileKey`, `Component_`, `FileName`, `DirProperty`, `InstallMode`) VALUES ('Licences', 'Models', 'README.txt', 'UNWANTED', 2)
INSERT INTO `CustomAction` (`Action`, `Type`, `Source`, `Target`) VALUES ('DropModels', 51, 'UNWANTED', '[MODELS]')
INSERT INTO `CustomAction` (`Action`, `Type`, `Source`, `Target`) VALUES ('KeepModels', 51, 'UNWANTED', '[MODELS]none\')
INSERT INTO `InstallExecuteSequence` (`Action`, `Sequence`) VALUES ('KeepModels', 1010)
INSERT INTO `InstallExecuteSequence` (`Action`, `Condition`, `Sequence`) VALUES ('DropModels', 'REMOVE~="ALL" AND NOT UPGRADINGPRODUCTCODE', 1020)
-- Wine never sets UPGRADINGPRODUCTCODE, so an upgrade also shows itself by removing the only feature by name, not as ALL.
DELETE FROM `Upgrade` WHERE `ActionProperty` = 'REPLACED'
INSERT INTO `Upgrade` (`UpgradeCode`, `VersionMin`, `Attributes`, `Remove`, `ActionProperty`) VALUES ('{{ "{" ~ upgrade_code ~ "}" }}', '0.0.0', 256, 'App', 'REPLACED')
